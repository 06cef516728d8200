import { hasAbility } from '@/lib/identity/access/abilities'
import type { Context } from '@/lib/identity/access/context'
import type { NoticeRow, NoticeView } from './notice-view'

export function deskUrl({ settings, workspace }: Pick<Context, 'settings' | 'workspace'>, path: string): string {
  return `${settings.url}/w/${workspace.slug}/${path}`
}

/** Where a notice and each of its pages lead. */
export function linksOf(ctx: Context, notice: NoticeRow): Pick<NoticeView, 'url' | 'pages'> {
  const ofKind = notice.scheduleKind === 'publish' ? '' : `&kind=${notice.scheduleKind}`
  const pages = notice.pages.map(({ documentId, title, exists, waits }) => {
    const path = waits ? `inbox?review=${documentId}${ofKind}` : `documents/${documentId}`
    return { documentId, title, url: exists ? deskUrl(ctx, path) : null }
  })
  if (notice.pageCount === 1 && !notice.deploymentId) return { pages, url: pages[0]?.url ?? null }
  const list = listOf(ctx, notice)
  return { pages, url: list && deskUrl(ctx, list) }
}

function listOf({ abilities }: Context, { kind, slot, deploymentId, resolved }: NoticeRow): string | null {
  if (deploymentId) return `deployments?deployment=${deploymentId}`
  if (kind === 'cancelled') return hasAbility(abilities, 'audit.read') ? 'audit?action=schedule.cancelled' : null
  if (resolved) return null
  return slot ? `queue?${new URLSearchParams({ slot })}` : 'queue'
}
