'use client'

import { Bell, CheckCheck, CircleCheck, SlidersHorizontal } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { PagedList } from '@/components/list/paged-list'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-layout'
import { Tabs } from '@/components/ui/tabs'
import type { Preloaded } from '@/lib/api/desk'
import { ClosedNotices } from './closed-notices'
import { FILTERS, inputOf } from './filters'
import { LinkedReview } from './linked-review'
import { NoticeRow } from './notice-row'

export function Inbox({ first }: { first?: Preloaded<'listNotices'> }): ReactNode {
  const { slug } = useDesk().workspace
  const [filters, setFilters] = useQueryStates(FILTERS)
  const { show, cursor, review, kind } = filters
  const query = useDeskQuery('listNotices', inputOf(filters), { first })
  // The shell already polls `deskStatus`.
  const unread = useDeskQuery('deskStatus', {}, { enabled: false }).data?.unread ?? 0
  const markOne = useAction('markNotices', { overlap: true })
  const markAll = useAction('markNotices')

  const newest = cursor ? undefined : query.data?.items[0]?.at
  const isAllRead = unread === 0 && (query.data?.items ?? []).every(({ read }) => read)
  const buttons = (
    <>
      <ButtonLink variant="ghost" href={`/w/${slug}/settings/notifications`}>
        <SlidersHorizontal />
        Choose what you get
      </ButtonLink>
      <Button
        pending={markAll.isPending}
        unavailable={isAllRead && 'Nothing is unread.'}
        onClick={() => markAll.mutate({ read: true, through: newest })}
      >
        <CheckCheck />
        Mark all read
      </Button>
    </>
  )

  return (
    <>
      <PageHeader title="Inbox" actions={buttons} />
      <Tabs
        label="Notices"
        tabs={[
          { value: 'all', label: 'All' },
          { value: 'unread', label: 'Unread', count: unread },
        ]}
        value={show}
        onChange={(next) => void setFilters({ show: next, cursor: null })}
        className="px-4 md:px-6"
      >
        <PagedList
          query={query}
          noun="notice"
          cursor={cursor}
          onCursor={(next) => void setFilters({ cursor: next }, { scroll: true })}
          empty={<EmptyInbox unreadOnly={show === 'unread'} />}
        >
          {(notices) => (
            <ul aria-label="Notices" aria-busy={query.isPlaceholderData} className="aria-busy:opacity-60">
              {notices.map((notice) => (
                <NoticeRow
                  key={notice.id}
                  notice={notice}
                  onMark={(read) => markOne.mutate({ read, ids: [notice.id], through: notice.at })}
                />
              ))}
            </ul>
          )}
        </PagedList>
      </Tabs>
      {review && (
        <LinkedReview
          key={review + kind}
          kind={kind}
          documentId={review}
          onClose={() => void setFilters({ review: null, kind: null })}
        />
      )}
    </>
  )
}

function EmptyInbox({ unreadOnly }: { unreadOnly: boolean }): ReactNode {
  if (unreadOnly) return <EmptyState icon={CircleCheck} title="Nothing is unread" />
  return (
    <EmptyState icon={Bell} title="No notices">
      If a schedule or a release of yours is stopped or runs late, or someone wants your approval, you hear of it here.
    </EmptyState>
  )
}

export function ClosedInbox(): ReactNode {
  return (
    <>
      <PageHeader title="Inbox" />
      <ClosedNotices />
    </>
  )
}
