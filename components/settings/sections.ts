import type { Desk } from '@/components/data/desk'
import { keepsTrusts, manages, publishesAnywhere } from '@/lib/identity/access/permissions'

type Holder = Pick<Desk, 'abilities' | 'collections'> & { isSiteAdmin?: boolean }

export interface Section {
  /** Under /w/{ws}/settings/. */
  path: string
  label: string
  /** Who is offered it. Default: every member. */
  offered?: (holder: Holder) => boolean
}

/** The navigation of Settings, in order. */
const SECTIONS: Section[] = [
  { path: 'workspace', label: 'Workspace', offered: manages },
  { path: 'collections', label: 'Collections', offered: manages },
  { path: 'members', label: 'Members', offered: manages },
  { path: 'roles', label: 'Roles', offered: manages },
  { path: 'account', label: 'Account' },
  { path: 'notifications', label: 'Notifications', offered: publishesAnywhere },
  { path: 'tokens', label: 'API tokens' },
  { path: 'ci-trust', label: 'CI Trust', offered: keepsTrusts },
  { path: 'webhooks', label: 'Webhooks', offered: manages },
  { path: 'status', label: 'Status', offered: manages },
  { path: 'users', label: 'All accounts', offered: ({ isSiteAdmin = false }) => isSiteAdmin },
]

export function sectionsOffered(holder: Holder): Section[] {
  return SECTIONS.filter(({ offered }) => offered?.(holder) ?? true)
}
