import { CircleCheck, CircleSlash, CircleX } from 'lucide-react'
import type { ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { TimesIn } from '@/components/list/times-in'
import { useViewerZone } from '@/components/time/viewer-zone'
import { cn } from '@/components/ui/cn'
import { formatTime } from '@/lib/platform/time/format'
import type { DeploymentView, Step } from '@/lib/publishing/deployments/deployments'
import { formatElapsed } from './lateness'

/** A build with more steps than this shows only its latest. */
const STEPS_SHOWN = 12

const STEP_LABELS: Record<Step['name'], string> = {
  started: 'Started',
  committed: 'Committed',
  built: 'Built',
  decided: 'Published',
  switched: 'Site switched',
  merged: 'Branch moved',
  failed: 'Failed',
  superseded: 'Superseded',
}

const MARKS: Partial<Record<Step['name'], [typeof CircleCheck, string]>> = {
  failed: [CircleX, 'text-danger'],
  superseded: [CircleSlash, 'text-faint'],
}

export function Commit({ commit }: { commit: string }): ReactNode {
  return (
    <code title={commit} className="text-xs">
      {commit.slice(0, 7)}
    </code>
  )
}

/** Each step of a build with its time, and how long after the one before it came. */
export function BuildSteps({ steps }: Pick<DeploymentView, 'steps'>): ReactNode {
  const zone = useViewerZone()
  const entries = steps.map((step, index) => ({
    ...step,
    tookMs: Date.parse(step.at) - Date.parse(steps[index - 1]?.at ?? ''),
  }))
  return (
    <div>
      <ol aria-label="Steps" className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-x-4 gap-y-3">
        {entries.slice(-STEPS_SHOWN).map(({ name, at, tookMs }, index) => {
          const [Icon, tone] = MARKS[name] ?? [CircleCheck, 'text-success']
          return (
            <li key={index} className="flex gap-1.5">
              <Icon className={cn('mt-0.5 size-4 shrink-0', tone)} />
              <div>
                <p className="font-medium">{STEP_LABELS[name]}</p>
                <p className="text-xs text-muted tabular-nums">
                  <time dateTime={at}>{formatTime(at, zone)}</time>
                  {tookMs >= 0 && <span className="block text-faint">after {formatElapsed(tookMs)}</span>}
                </p>
              </div>
            </li>
          )
        })}
      </ol>
      <TimesIn className="mt-2 block" />
    </div>
  )
}

export function BuildLog({ deployment: { id, error } }: { deployment: DeploymentView }): ReactNode {
  const query = useDeskQuery('getBuildLog', { deploymentId: id })
  return (
    <details open={error !== null}>
      <summary className="w-fit cursor-pointer rounded-sm font-medium">Build log</summary>
      <QueryState query={query} skeletonRows={2}>
        {({ log }) => (
          // The column is reversed, so that the log opens at its end, where a failure is.
          <div
            tabIndex={0}
            role="log"
            aria-label="Build log"
            className="mt-2 flex max-h-64 flex-col-reverse overflow-auto rounded-lg bg-hover p-3"
          >
            <pre className="text-xs wrap-anywhere whitespace-pre-wrap">{log || 'The build has printed nothing.'}</pre>
          </div>
        )}
      </QueryState>
    </details>
  )
}
