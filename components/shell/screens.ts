import {
  ArrowDownUp,
  Bell,
  CalendarDays,
  FileText,
  Inbox,
  Package,
  Rocket,
  ScrollText,
  Settings,
  type LucideIcon,
} from 'lucide-react'
import type { Desk } from '@/components/data/desk'
import { may, mayPublishAnywhere, mayReadAudit } from '@/lib/identity/access/permissions'

export interface Screen {
  /** Under /w/{ws}/. */
  path: string
  label: string
  icon: LucideIcon
  /** Who sees the link. Default: everyone. */
  offered?: (desk: Desk) => boolean
}

/** The sidebar, in order. */
export const SCREENS: Screen[] = [
  { path: 'documents', label: 'Documents', icon: FileText },
  { path: 'releases', label: 'Releases', icon: Package, offered: seesReleases },
  { path: 'inbox', label: 'Inbox', icon: Bell, offered: mayPublishAnywhere },
  { path: 'queue', label: 'Queue', icon: Inbox, offered: mayPublishAnywhere },
  { path: 'deployments', label: 'Deploy', icon: Rocket },
  { path: 'calendar', label: 'Calendar', icon: CalendarDays },
  { path: 'audit', label: 'Audit', icon: ScrollText, offered: mayReadAudit },
  { path: 'import', label: 'Import and export', icon: ArrowDownUp },
  { path: 'settings', label: 'Settings', icon: Settings },
]

export function seesReleases(desk: Desk): boolean {
  return mayPublishAnywhere(desk) || desk.collections.some((collection) => may(desk, 'update', collection))
}

export function screensOffered(desk: Desk): Screen[] {
  return SCREENS.filter(({ offered }) => offered?.(desk) ?? true)
}
