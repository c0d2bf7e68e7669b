export const ROLES = ['admin', 'owner', 'member', 'read-only'] as const;

export type Role = typeof ROLES[number];
