export const USER_ID = 'user-sandbox';

/** An administrator, or a standard user who is a cluster's owner, its member, or read-only in one of its projects. */
export const ROLES = ['admin', 'owner', 'member', 'read-only'] as const;

export type Role = typeof ROLES[number];
