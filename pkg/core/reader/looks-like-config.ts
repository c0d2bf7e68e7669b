const SIGNS = [
  // A variable that is being given a value. The start of a word keeps `http://no_proxy:3128` out.
  /(?:^|[\s"'“”‘’;{(=]|env:)(?:containerd_)?(?:https?|no|all)_proxy["'“”‘’}]?(?:[ \t]*=|:[\s"'])/i,
  /(?:\bsetx(?:[ \t]+\/m)?|\bsetenv|\bset[ \t]+-\w+|\bname["”]?[ \t]*[:=]|SetEnvironmentVariable\(|env:)[ \t]*["'“‘]?(?:containerd_)?(?:https?|no|all)_proxy\b/i,
  /(?:^|[\s{])["“]?(?:agentEnvVars|extraEnv|noProxy|proxy|apiVersion)["”]?:(?:\s|["[])/,
  /--set[\w-]*[ =]["']?(?:proxy|noProxy|extraEnv)\b/,
  /\/(?:system-agent-install\.sh|wins-agent-install\.ps1)\b/,
];

/** Whether pasted text is a configuration for `readConfig`, as opposed to one value such as a URL or a list of hosts. */
export function looksLikeConfig(text: string): boolean {
  return SIGNS.some((sign) => sign.test(text));
}
