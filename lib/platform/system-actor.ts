/** The actor of whatever no person or token does: the sweep, a restore, and the operator's commands. */
export const SYSTEM = { type: 'system', id: 'system', name: 'System', userId: null } as const
