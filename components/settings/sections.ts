import type { Desk } from '@/components/data/desk'
import { mayManage, mayManageTrusts, mayPublishAnywhere } from '@/lib/identity/access/permissions'

type Viewer = Pick<Desk, 'abilities' | 'collections'> & { isSiteAdmin?: boolean }

export interface Section {
  /** Under /w/{ws}/settings/. */
  path: string
  label: string
  /** Who sees the link. Default: every member. */
  offered?: (holder: Viewer) => boolean
}

/** The navigation of Settings, in order. */
const SECTIONS: Section[] = [
  { path: 'workspace', label: 'Workspace', offered: mayManage },
  { path: 'collections', label: 'Collections', offered: mayManage },
  { path: 'members', label: 'Members', offered: mayManage },
  { path: 'roles', label: 'Roles', offered: mayManage },
  { path: 'account', label: 'Account' },
  { path: 'notifications', label: 'Notifications', offered: mayPublishAnywhere },
  { path: 'tokens', label: 'API tokens' },
  { path: 'ci-trust', label: 'CI Trust', offered: mayManageTrusts },
  { path: 'webhooks', label: 'Webhooks', offered: mayManage },
  { path: 'status', label: 'Status', offered: mayManage },
  { path: 'users', label: 'All accounts', offered: ({ isSiteAdmin = false }) => isSiteAdmin },
]

export function sectionsOffered(holder: Viewer): Section[] {
  return SECTIONS.filter(({ offered }) => offered?.(holder) ?? true)
}
