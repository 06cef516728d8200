'use client'

import Link from 'next/link'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import type { Action } from '@/components/data/failure'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Countdown, Instant } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { Pager } from '@/components/ui/pager'
import { plural } from '@/components/ui/plural'
import { SkeletonRows } from '@/components/ui/skeleton'
import { StateBadge } from '@/components/ui/state-badge'
import type { DeploymentView } from '@/lib/publishing/deployments'
import type { DeploymentPageView } from '@/lib/publishing/list-deployment-pages'
import { BuildLog, BuildSteps } from './build-steps'
import { lateness } from './lateness'
import { Fact } from './live-site'

export type RetryAction = Action<{ deploymentId: string }, unknown>

const CHANGES = {
  added: 'New',
  updated: 'Updated',
  removed: 'Removed',
  pending: 'Not live yet',
  pending_removal: 'Not down yet',
}

const WITHDRAWN = 'Its pages have been edited, moved or cancelled since, so it will not be tried again.'

interface DeploymentDialogProps {
  deploymentId: string
  retry: RetryAction
  onClose: () => void
}

export function DeploymentDialog({ deploymentId, retry: action, onClose }: DeploymentDialogProps): ReactNode {
  const query = useDeskQuery('deployment', { deploymentId }, { placeholderData: undefined })
  const retry = useAction(action, { success: 'It will be tried with the next sweep' })
  const footer = query.data?.status === 'failed' && (
    <Button
      variant="primary"
      pending={retry.isPending}
      unavailable={!query.data.retryAt && WITHDRAWN}
      onClick={() => retry.mutate({ deploymentId })}
    >
      Retry
    </Button>
  )
  return (
    <Dialog title="Deployment" size="md" footer={footer} onClose={onClose}>
      <QueryState query={query} loading={<SkeletonRows rows={3} />}>
        {(deployment) => (
          <>
            <Facts deployment={deployment} />
            {deployment.steps.length > 0 && (
              <>
                <BuildSteps steps={deployment.steps} />
                <BuildLog deployment={deployment} />
              </>
            )}
            <Pages deployment={deployment} />
          </>
        )}
      </QueryState>
    </Dialog>
  )
}

function Facts({ deployment }: { deployment: DeploymentView }): ReactNode {
  const { status, badge, initiator, plannedAt, liveAt, lateMs, attempts, retryAt, commit, error, note } = deployment
  const late = lateness(deployment)
  const armedLate = liveAt && lateMs !== null && Date.parse(liveAt) - Date.parse(plannedAt) > lateMs + 1000
  return (
    <>
      <dl className="grid gap-x-8 gap-y-4 sm:grid-cols-2">
        <Fact name="Status" note={plural(attempts, 'attempt')}>
          <StateBadge state={status} />
          <Badge>{badge}</Badge>
        </Fact>
        <Fact name="Initiator">{initiator.name}</Fact>
        <Fact name="Planned">
          <Instant at={plannedAt} />
        </Fact>
        <Fact name="Went live" note={late && (armedLate ? `${late}, counted from when it was authorized` : late)}>
          {liveAt ? <Instant at={liveAt} /> : 'Not yet'}
        </Fact>
        {commit && (
          <Fact name="Commit">
            <code className="text-xs">{commit}</code>
          </Fact>
        )}
      </dl>
      {note && <Notice>{note}</Notice>}
      {error && (
        <Notice tone="danger" title="The last attempt failed">
          <p className="whitespace-pre-wrap">{error}</p>
          <p className="mt-1 text-muted">
            {retryAt ? (
              <>
                Next attempt: <Countdown at={retryAt} />.
              </>
            ) : status === 'failed' || status === 'superseded' ? (
              WITHDRAWN
            ) : (
              'It is being tried again.'
            )}
          </p>
        </Notice>
      )}
    </>
  )
}

function Pages({ deployment }: { deployment: DeploymentView }): ReactNode {
  const [cursor, setCursor] = useState<string | null>(null)
  const query = useDeskQuery('deploymentPages', { deploymentId: deployment.id, cursor: cursor ?? undefined })
  return (
    <QueryState query={query} loading={<SkeletonRows rows={Math.min(deployment.pageCount, 6)} />}>
      {(page) =>
        (page.items.length > 0 || cursor) && (
          <div className="-mb-4 [&>nav]:px-0!">
            <ul aria-label="Its pages" className="divide-y rounded-lg border">
              {page.items.map((item) => (
                <PageEntry key={item.documentId} page={item} explained={item.error === deployment.error} />
              ))}
            </ul>
            <Pager page={page} noun="page" cursor={cursor} onCursor={setCursor} />
          </div>
        )
      }
    </QueryState>
  )
}

function PageEntry({ page, explained }: { page: DeploymentPageView; explained: boolean }): ReactNode {
  const { slug } = useDesk().workspace
  const { documentId, deleted, title, collection, path, change, error } = page
  return (
    <li className="flex items-center gap-3 px-3 py-2">
      <div className="min-w-0 grow">
        <p dir="auto" className="truncate text-left font-medium">
          {deleted ? (
            title
          ) : (
            <Link href={`/w/${slug}/documents/${documentId}`} prefetch={false} className="link">
              {title}
            </Link>
          )}
        </p>
        <p className="truncate text-xs text-faint">
          {collection}/<bdi>{path}</bdi>
          {deleted && ' · deleted since'}
        </p>
        {error && !explained && <p className="text-xs wrap-anywhere text-danger">{error}</p>}
      </div>
      <Badge>{CHANGES[change]}</Badge>
    </li>
  )
}
