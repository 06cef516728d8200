import type { ScheduleKind } from '@/lib/content/documents/pending'
import type { NoticeKind } from './kinds'

/** What has happened to one page, before anyone has been chosen to hear of it. */
export interface News {
  kind: NoticeKind
  scheduleKind: ScheduleKind
  collectionId: string
  /** Null for what stands in for Publish now. */
  slot: string | null
  deploymentId: string | null
  /** The people behind the schedule and, if it is paused, behind the pause. */
  ownerIds: (string | null)[]
  /** Whoever caused it, and so knows. For a request, the one person who cannot approve it. */
  causedBy: string | null
  page: { documentId: string; title: string; cause: string }
}

/** The same news of several pages, which the same people hear. */
export type Story = Omit<News, 'page'> & { pages: News['page'][] }

export function gatherStories(news: News[]): Story[] {
  const stories = new Map<string, Story>()
  for (const { page, ...shared } of news) {
    const key = JSON.stringify(shared)
    const story = stories.get(key) ?? { ...shared, pages: [] }
    story.pages.push(page)
    stories.set(key, story)
  }
  return [...stories.values()]
}

/** Stories of one kind with one topic make one notice. */
export function topicOf({ scheduleKind, slot, deploymentId }: Story): string {
  return deploymentId ?? `${scheduleKind} ${slot ?? 'at once'}`
}
