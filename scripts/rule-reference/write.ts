import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../project';
import { ruleReference } from './markdown';

fs.writeFileSync(path.join(ROOT, 'docs/rules.md'), ruleReference());
