import { setTimeout as sleep } from 'node:timers/promises';
import { type ApiRequest, matchesPath, type PathPattern, type Reply } from '../http/messages';
import { appliesTo, type FaultKind, faultReply } from './fault-replies';

export interface Fault {
  kind: FaultKind;
  /** Which requests it strikes. Default: those under /k8s/clusters/. */
  path?: PathPattern;
  method?: string;
  /** How many requests it strikes. Default: all, until it is undone. */
  times?: number;
  /** How long to wait before the reply. */
  delayMs?: number;
  /** For the kind `reply`; for the others, it replaces parts of their reply. */
  reply?: Partial<Reply>;
}

interface ActiveFault extends Fault {
  path: PathPattern;
  times: number;
  undone: Promise<void>;
  undo(): void;
}

export class Faults {
  private readonly active = new Set<ActiveFault>();

  constructor(private readonly dropSockets: (path: PathPattern) => void) {}

  /** Returns the function that undoes the fault. Requests that it holds are then answered. */
  add({ path = '/k8s/clusters/', times = Infinity, ...rest }: Fault): () => void {
    let release: () => void;
    const fault: ActiveFault = {
      ...rest,
      path,
      times,
      undone: new Promise((resolve) => release = resolve),
      undo: () => {
        this.active.delete(fault);
        release();
      },
    };

    this.active.add(fault);
    if (fault.kind === 'disconnected') {
      this.dropSockets(path);
    }

    return fault.undo;
  }

  clear(): void {
    this.active.forEach(({ undo }) => undo());
  }

  /** Resolves, after any wait, to the reply that replaces the usual one. */
  async strike(request: ApiRequest): Promise<Reply | undefined> {
    for (const fault of [...this.active]) {
      const { kind, path, method = request.method, delayMs } = fault;

      if (fault.times > 0 && method === request.method && matchesPath(path, request.url) && appliesTo(kind, request)) {
        fault.times--;
        await (kind === 'hang' ? fault.undone : delayMs && Promise.race([sleep(delayMs, undefined, { ref: false }), fault.undone]));
        const reply = faultReply(kind, request);

        if (reply) {
          return { ...reply, ...fault.reply };
        }
      }
    }
  }
}
