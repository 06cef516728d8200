import { Undo2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { ReleaseLink } from '@/components/releases/release-link'
import { Countdown, Instant } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { Pager } from '@/components/ui/pager'
import { StateBadge } from '@/components/ui/state-badge'
import { plural } from '@/lib/platform/words'
import type { DeploymentView } from '@/lib/publishing/deployments/deployments'
import type { DeploymentPageView } from '@/lib/publishing/deployments/list-deployment-pages'
import { BuildLog, BuildSteps } from './build-steps'
import { DeploymentActions } from './deployment-actions'
import { deploymentState } from './deployment-state'
import { Fact } from './fact'
import { lateness } from './lateness'
import { RevertDialog } from './revert-dialog'
import Link from 'next/link'

const CHANGES = {
  added: 'New',
  updated: 'Updated',
  removed: 'Removed',
  pending: 'Not live yet',
  pending_removal: 'Not down yet',
}

interface DeploymentDialogProps {
  deploymentId: string
  /** Opens another deployment in this dialog. */
  onOpen: (deploymentId: string) => void
  onClose: () => void
}

export function DeploymentDialog({ deploymentId, onOpen, onClose }: DeploymentDialogProps): ReactNode {
  const query = useDeskQuery('getDeployment', { deploymentId }, { placeholderData: undefined })
  const [undoing, setUndoing] = useState(false)
  if (undoing) {
    const show = (id: string): void => {
      setUndoing(false)
      onOpen(id)
    }
    return <RevertDialog deploymentId={deploymentId} onDone={show} onClose={() => setUndoing(false)} />
  }
  const footer = query.data && Object.keys(query.data.actions).length > 0 && (
    <DeploymentActions deployment={query.data} onUndo={() => setUndoing(true)} />
  )
  return (
    <Dialog title={query.data?.revertsId ? 'Undo' : 'Deployment'} size="md" footer={footer} onClose={onClose}>
      <QueryState query={query} skeletonRows={3}>
        {(deployment) => (
          <>
            <Facts deployment={deployment} />
            <UndoNotice deployment={deployment} onOpen={onOpen} />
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
  const { badge, initiator, plannedAt, liveAt, lateMs, attempts, retryAt, commit, error, note } = deployment
  const late = lateness(deployment)
  const armedLate = liveAt && lateMs !== null && Date.parse(liveAt) - Date.parse(plannedAt) > lateMs + 1000
  return (
    <>
      <dl className="grid gap-x-8 gap-y-4 sm:grid-cols-2">
        {deployment.release && (
          <Fact name="Release">
            <ReleaseLink {...deployment.release} className="wrap-anywhere" />
          </Fact>
        )}
        <Fact name="Status" note={attempts > 0 && plural(attempts, 'attempt')}>
          <StateBadge state={deploymentState(deployment)} />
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
            ) : (
              (deployment.whyNotRetried ?? 'It is being tried again.')
            )}
          </p>
        </Notice>
      )}
    </>
  )
}

function UndoNotice({ deployment, onOpen }: { deployment: DeploymentView; onOpen: (id: string) => void }): ReactNode {
  const { revertsId, revertedById, needsApproval, needsReconfirm, initiator } = deployment
  const waits = needsApproval || needsReconfirm
  const show = (id: string, label: string): ReactNode => (
    <Button size="sm" onClick={() => onOpen(id)}>
      {label}
    </Button>
  )
  return (
    <>
      {revertsId && (
        <Notice tone={waits ? 'warning' : 'neutral'} icon={Undo2} actions={show(revertsId, 'Show that deployment')}>
          {waits
            ? `${initiator.name} asked to undo an earlier deployment. Once ${needsApproval ? 'approved' : 'confirmed'}, these pages go back at once to what was live before it.`
            : 'This undoes an earlier deployment.'}
        </Notice>
      )}
      {revertedById && (
        <Notice icon={Undo2} actions={show(revertedById, 'Show the undo')}>
          This deployment has an undo.
        </Notice>
      )}
    </>
  )
}

function Pages({ deployment }: { deployment: DeploymentView }): ReactNode {
  const [cursor, setCursor] = useState<string | null>(null)
  const query = useDeskQuery('listDeploymentPages', { deploymentId: deployment.id, cursor: cursor ?? undefined })
  return (
    <QueryState query={query} skeletonRows={Math.min(deployment.pageCount, 6)}>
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
