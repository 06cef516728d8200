import type { ScheduleKind } from '@/lib/content/documents/pending'
import type { NoticeKind } from './kinds'

/** What has happened to one page, before its recipients have been chosen. */
export interface PageNotice {
  kind: NoticeKind
  scheduleKind: ScheduleKind
  collectionId: string
  /** Null for a schedule that stands in for Publish now. */
  slot: string | null
  deploymentId: string | null
  /** The schedule's scheduler and authorizer and, if it is paused, whoever paused it. */
  ownerIds: (string | null)[]
  /** Whoever caused it, and so needs no notice. For a request, the one person who cannot approve it. */
  causedBy: string | null
  page: { documentId: string; title: string; cause: string }
}

/** Pages to which the same has happened, and which therefore have the same recipients. */
export type NoticeGroup = Omit<PageNotice, 'page'> & { pages: PageNotice['page'][] }

export function groupNotices(notices: PageNotice[]): NoticeGroup[] {
  const groups = new Map<string, NoticeGroup>()
  for (const { page, ...shared } of notices) {
    const key = JSON.stringify(shared)
    const group = groups.get(key) ?? { ...shared, pages: [] }
    group.pages.push(page)
    groups.set(key, group)
  }
  return [...groups.values()]
}

/** Groups of one kind with the same topic make one notice. */
export function topicOf({ scheduleKind, slot, deploymentId }: NoticeGroup): string {
  return deploymentId ?? `${scheduleKind} ${slot ?? 'at once'}`
}
