import { useState, type ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useAction } from '@/components/data/use-action'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { VersionDiff } from '@/components/diff/version-diff'
import { namesOfStops, suspensionOf } from '@/components/schedule/stop-wording'
import { Instant, ZoneName } from '@/components/time/instant'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Options, Select } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import { StateBadge } from '@/components/ui/state-badge'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { VersionSummary } from '@/lib/content/documents/versions'
import { quoted } from '@/lib/platform/words'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

const PER_PAGE = 50

export function HistoryDialog({ document }: { document: DocumentView }): ReactNode {
  const { adopt, draft, mayEdit, saveSuspends, at, stop } = useEditorSession()
  const { close } = useEditorFlow()
  const [cursors, setCursors] = useState<string[]>([])
  const [chosenId, setChosenId] = useState(document.versionId)
  const [against, setAgainst] = useState('previous')
  // The version to compare with is kept apart from the list, so that it survives a turn of the page.
  const [other, setOther] = useState<VersionSummary>()
  const query = useDeskQuery('listVersions', { documentId: document.id, cursor: cursors.at(-1), limit: PER_PAGE })
  const restore = useAction('restoreVersion', {
    inlineError: true,
    success: ({ versionId, versionNumber }) =>
      versionId === document.versionId
        ? 'That version reads the same as this one'
        : `Restored as version ${versionNumber}`,
    onSuccess(restored) {
      adopt(restored)
      close()
    },
  })

  const { items = [], nextCursor } = query.data ?? {}
  const chosen = items.find(({ id }) => id === chosenId) ?? items[0]
  const current = chosen?.id === document.versionId
  const others = other && !items.some(({ id }) => id === other.id) ? [other, ...items] : items

  function compareWith(value: string): void {
    setAgainst(value)
    setOther(others.find(({ id }) => id === value))
  }

  const savedAs = stop?.release
    ? `the version in ${quoted(stop.release.name)}`
    : stop
      ? 'the version that is waiting to go out'
      : 'a new draft'
  const footer = mayEdit && chosen && (
    <>
      <p className="grow basis-60 text-muted">
        {!current && `Restoring saves it as ${savedAs}. ${suspensionOf('That', saveSuspends)}`}
      </p>
      <Button
        variant="primary"
        pending={restore.isPending}
        unavailable={
          current
            ? `This is the ${stop ? 'version that you are editing' : 'current version'}.`
            : draft && 'Save or discard your unsaved changes first.'
        }
        onClick={() =>
          restore.mutate({
            documentId: document.id,
            versionId: chosen.id,
            expectedVersionId: document.versionId,
            ...at,
          })
        }
      >
        Restore version {chosen.number}
      </Button>
    </>
  )

  return (
    <Dialog
      title="History"
      description={
        <>
          Times are in <ZoneName />.
        </>
      }
      size="lg"
      onClose={close}
      footer={footer}
    >
      {restore.error && <Notice tone="danger">{restore.error.message}</Notice>}
      <QueryState query={query}>
        {() => (
          <div className="grid gap-4 md:h-[56vh] md:grid-cols-[16.5rem_minmax(0,1fr)]">
            <div
              role="radiogroup"
              aria-label="Versions"
              className="flex flex-col gap-0.5 overflow-y-auto max-md:max-h-44"
            >
              {cursors.length > 0 && <Button onClick={() => setCursors(cursors.slice(0, -1))}>Newer versions</Button>}
              {items.map((version) => (
                <VersionRow key={version.id} version={version} checked={version === chosen} onChoose={setChosenId} />
              ))}
              {nextCursor && <Button onClick={() => setCursors([...cursors, nextCursor])}>Older versions</Button>}
            </div>
            {chosen && (
              <div className="flex flex-col gap-3 md:overflow-y-auto">
                <Select aria-label="Comparison" value={against} onChange={(event) => compareWith(event.target.value)}>
                  <option value="previous">What this version changed</option>
                  <option value="current">What restoring it would change</option>
                  <Options of={others.map(({ id, number }) => [id, `Compared with version ${number}`])} />
                </Select>
                <VersionDiff
                  documentId={document.id}
                  {...(other
                    ? inOrder(other, chosen)
                    : {
                        fromVersionId: against === 'current' ? document.versionId : undefined,
                        toVersionId: chosen.id,
                      })}
                />
              </div>
            )}
          </div>
        )}
      </QueryState>
    </Dialog>
  )
}

/** Orders two versions for a diff from the earlier to the later, whichever was chosen first. */
function inOrder(a: VersionSummary, b: VersionSummary): { fromVersionId: string; toVersionId: string } {
  const [from, to] = a.number < b.number ? [a, b] : [b, a]
  return { fromVersionId: from.id, toVersionId: to.id }
}

interface VersionRowProps {
  version: VersionSummary
  checked: boolean
  onChoose: (id: string) => void
}

function VersionRow({ version, checked, onChoose }: VersionRowProps): ReactNode {
  const { document, schedule, timeline, current, stop } = useEditorSession()
  const { id, number, createdAt, createdBy, wentLiveAt, correctsId } = version
  const releases = timeline.filter(({ role, versionId }) => role === 'release' && versionId === id)
  return (
    <label className="relative cursor-pointer rounded-md px-2.5 py-2 -outline-offset-2 outline-accent hover:bg-hover has-checked:bg-pressed has-focus-visible:outline-2">
      <input type="radio" name="version" checked={checked} onChange={() => onChoose(id)} className="sr-only" />
      <span className="flex h-5.5 items-center gap-1.5">
        <span className="grow font-medium">Version {number}</span>
        {id === schedule?.versionId && schedule.state === 'armed' ? (
          <StateBadge state="armed" />
        ) : id === document?.liveVersionId ? (
          <StateBadge state="published" />
        ) : id === current?.id ? (
          <Badge>{stop ? 'Draft' : 'Current'}</Badge>
        ) : (
          wentLiveAt && <Badge>Was live</Badge>
        )}
      </span>
      <span className="block truncate text-xs text-muted">
        <Instant at={createdAt} bare /> · <bdi>{createdBy.name}</bdi>
        {correctsId && <span className="block">A correction to the live page</span>}
        {releases.length > 0 && <span className="block truncate">In {namesOfStops(releases)}</span>}
      </span>
    </label>
  )
}
