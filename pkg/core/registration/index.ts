export { agentVariables, previewCommand, TOKEN_PLACEHOLDER, type CommandKind } from './command-preview';
export { defaultNodeOptions, type NodeOptions } from './node-options';
