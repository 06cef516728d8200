import type { NoticeKind, SubjectKind } from './kinds'

/** The item that a notice of a release blames. */
export interface BlamedItem {
  documentId: string
  collectionId: string
  title: string
  /** Whether other items share the blame. */
  hasOthers?: boolean
  /** Its own error, which may reveal as much as its title does. */
  error?: string
}

/** What has happened to one page, or to a release, which counts as one, before its recipients have been chosen. */
export interface PageNotice {
  kind: NoticeKind
  scheduleKind: SubjectKind
  collectionIds: string[]
  /** Null for a schedule that stands in for Publish now. */
  slot: string | null
  deploymentId: string | null
  /** The schedule's scheduler and authorizer and, if it is paused, whoever paused it. */
  ownerIds: (string | null)[]
  /** Whoever caused it, and so needs no notice. For a request, the one person who cannot approve it. */
  causedBy: string | null
  page: { subjectId: string; title: string; cause: string; item: BlamedItem | null }
}

/** Pages to which the same has happened, and which therefore have the same recipients. */
export type NoticeGroup = Omit<PageNotice, 'page'> & { pages: PageNotice['page'][] }

export function groupNotices(notices: PageNotice[]): NoticeGroup[] {
  const groups = new Map<string, NoticeGroup>()
  for (const { page, ...shared } of notices) {
    const key = JSON.stringify([shared, shared.scheduleKind === 'release' && page.subjectId])
    const group = groups.get(key) ?? { ...shared, pages: [] }
    group.pages.push(page)
    groups.set(key, group)
  }
  return [...groups.values()]
}

/** Groups of one kind with the same topic make one notice. A release shares its notice with nothing. */
export function topicOf({ scheduleKind, slot, deploymentId, pages }: NoticeGroup): string {
  const topic = deploymentId ?? `${scheduleKind} ${slot ?? 'at once'}`
  return scheduleKind === 'release' ? `${topic} ${pages[0]?.subjectId}` : topic
}
