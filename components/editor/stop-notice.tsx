import { EyeOff, PenLine } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { PreviewLink } from '@/components/preview/preview-links'
import { nameOfStop, namesOfStops } from '@/components/schedule/stop-wording'
import { Instant } from '@/components/time/instant'
import { Button, ButtonLink } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { BAND_STYLE, Notice, QUIET_BAND_STYLE } from '@/components/ui/notice'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { StopStanding } from '@/lib/editing/documents/stop-standing'
import { quoted } from '@/lib/platform/words'
import { momentOfRelease } from '@/lib/reading/preview/addresses'
import { MoveTextButton } from './move-text-button'
import { editorAddress, stopNameOf } from './stop-address'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

/** Says which pending version is being edited and what saving will do, or why nothing can be saved here. */
export function StopNotice({ document, stop }: { document: DocumentView; stop: StopStanding }): ReactNode {
  const { timeline, saveSuspends, mayEdit } = useEditorSession()
  const here = timeline.find(({ id }) => id === stop.id)
  const [wasIn, setWasIn] = useState(false)
  if (here && !wasIn) setWasIn(true)
  if (stop.closed) return <ClosedNotice document={document} stop={stop} />

  const { release } = stop
  const name = release && quoted(release.name)
  const version = `version ${document.versionNumber}`
  const subject = name
    ? `the version in ${name}`
    : stop.id === 'correct'
      ? 'the waiting correction'
      : `${version}, which the schedule keeps`
  const isLost = wasIn && !here
  // The save that adds the page says so before the timeline has been read again.
  const isIn = here !== undefined || (!wasIn && document.releases.some(({ id }) => id === release?.id))
  return (
    <Notice
      tone={isLost ? 'warning' : 'accent'}
      icon={isLost ? undefined : PenLine}
      actions={
        release && here && <PreviewLink size="sm" at={momentOfRelease(release.id).at} documentId={document.id} />
      }
      className={cn(BAND_STYLE, 'py-2')}
    >
      <strong className="font-medium">
        {isIn || !name
          ? `You are ${mayEdit ? 'editing' : 'reading'} ${subject}.`
          : `This page ${isLost ? 'was taken out of' : 'is not yet in'} ${name}.`}
      </strong>{' '}
      {mayEdit &&
        (isIn
          ? 'Saving changes neither the live page nor the draft.'
          : `You are editing a copy of ${version}, and saving adds it to the release.`)}{' '}
      {mayEdit && saveSuspends.length > 0 && `It will suspend ${namesOfStops(saveSuspends)}.`}
    </Notice>
  )
}

function ClosedNotice({ document, stop }: { document: DocumentView; stop: StopStanding }): ReactNode {
  const { slug } = useDesk().workspace
  const { draft, discard, timeline } = useEditorSession()
  const flow = useEditorFlow()
  const { release, closed } = stop
  const takedown = release && timeline.find(({ id, versionId }) => id === stop.id && !versionId)
  const actions = (
    <>
      {takedown && !release.actions.edit?.unavailable && (
        <Button size="sm" onClick={() => flow.open('take_out')}>
          Take out of release
        </Button>
      )}
      {draft ? (
        <>
          <MoveTextButton size="sm" variant="primary" to={{}}>
            Move my changes to the draft
          </MoveTextButton>
          <Button size="sm" onClick={discard}>
            Discard changes
          </Button>
        </>
      ) : (
        <ButtonLink size="sm" href={editorAddress(slug, document.id)}>
          Open the draft
        </ButtonLink>
      )}
    </>
  )
  const tone = draft || !stop.versionId ? 'warning' : release?.state === 'live' ? 'success' : 'neutral'
  return (
    <Notice tone={tone} icon={takedown ? EyeOff : undefined} actions={actions} className={BAND_STYLE}>
      {takedown ? (
        <>
          {quoted(release.name)} takes this page down
          {takedown.publishAt && (
            <>
              {' on '}
              <Instant at={takedown.publishAt} className="font-medium" />
            </>
          )}
          , so it has no text to edit.
        </>
      ) : (
        closed
      )}{' '}
      {draft ? 'This browser keeps your unsaved text, which is below.' : `Below is version ${document.versionNumber}.`}
    </Notice>
  )
}

/** On the draft of a page that is in a release: says that this is the draft, and what saving it does to each release. */
export function DraftStopNotice({ document }: { document: DocumentView }): ReactNode {
  const { slug } = useDesk().workspace
  const { timeline, newerIn, saveSuspends, mayEdit } = useEditorSession()
  if (!mayEdit || document.releases.length === 0) return null

  const sharers = timeline.filter(({ role, pinsDraft }) => role === 'release' && pinsDraft)
  const keepers = sharers.filter(({ state }) => state === 'planning')
  const takers = sharers.filter(({ state }) => state === 'needs_reconfirm')
  const suspended = saveSuspends.filter(({ releaseName }) => releaseName !== null)
  const [meant] = [...newerIn, ...keepers]
  const actions = meant && (
    <ButtonLink size="sm" href={editorAddress(slug, document.id, stopNameOf(meant))}>
      <span className="max-w-56 truncate">Edit in {nameOfStop(meant)}</span>
    </ButtonLink>
  )
  const isBehind = newerIn.length > 0
  return (
    <Notice
      tone={isBehind ? 'accent' : 'neutral'}
      icon={PenLine}
      actions={actions}
      className={isBehind ? cn(BAND_STYLE, 'py-2') : QUIET_BAND_STYLE}
    >
      <strong className="font-medium">
        You are editing the draft{isBehind && `, which lacks the newer text in ${namesOfStops(newerIn)}`}.
      </strong>{' '}
      {sharers.length === 0 && 'Saving changes no release. '}
      {suspended.length > 0 && `Saving will suspend ${namesOfStops(suspended)}, where this version is. `}
      {takers.length > 0 && `What you save goes out in ${namesOfStops(takers)}, once that is confirmed. `}
      {keepers.length > 0 &&
        `If you save, ${namesOfStops(keepers)} will keep version ${document.versionNumber} as it is now.`}
    </Notice>
  )
}
