export { canCheckNodes, checkableNodes, defaultNodesToCheck, MOST_NODES_CHECKED } from './nodes-to-check';
export { diagnosisRepair, rowRepair, type Repair, type RepairKind } from './repairs';
