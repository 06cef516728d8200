import type { Verb, WorkspaceAbility } from '@/lib/identity/access/abilities'

export const VERB_NAMES: Record<Verb, string> = {
  read: 'Read',
  create: 'Create',
  update: 'Edit',
  delete: 'Delete',
  changeStatus: 'Change status',
  publish: 'Publish',
}

export const WORKSPACE_ABILITY_NAMES: Record<WorkspaceAbility, { name: string; covers: string }> = {
  'workspace.manage': { name: 'Manage the workspace', covers: 'Settings, collections, members, roles and all tokens.' },
  'audit.read': { name: 'Read the audit log', covers: 'For the collections that they may read.' },
}
