import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { VersionDiff } from '@/components/diff/version-diff'
import { Instant } from '@/components/time/instant'
import { Button, ButtonLink } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { BAND_STYLE, Notice, QUIET_BAND_STYLE } from '@/components/ui/notice'
import { STATES } from '@/components/ui/state-badge'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { BaseNotice } from './base-notice'
import { CorrectionNotice } from './correction-notice'
import { DraftNotice } from './draft-notice'
import { draftKey, type DraftPlace } from './draft-store'
import { HeldNotice } from './held-notice'
import { LiveLink } from './live-link'
import { ScheduleNotice } from './schedule-notice'
import { correctionAddress, stopNameOf } from './stop-address'
import { DraftStopNotice, StopNotice } from './stop-notice'
import { UnsavedNotice } from './unsaved-notice'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

/** The notices above the text: the open stop, schedules, the live page, colleagues' saves and unsaved text. */
export function EditorNotices(): ReactNode {
  const session = useEditorSession()
  const { document, schedule, takedown, correction, stop, gone, can } = session
  if (gone) {
    return (
      <Notice tone="danger" title="This document is no longer available" className={BAND_STYLE}>
        It was deleted, or you lost access to it.{' '}
        {session.draft
          ? 'This browser keeps your unsaved text, which you can save as a new document.'
          : 'Copy what you need before you leave this page.'}
      </Notice>
    )
  }
  return (
    <>
      {document && (stop ? <StopNotice document={document} stop={stop} /> : <DraftStopNotice document={document} />)}
      {[correction, schedule, takedown].map(
        (each) => each && (!stop || stop.id === each.kind) && <ScheduleNotice key={each.kind} schedule={each} />,
      )}
      {document && !stop && !can('publish') && <WriterNotice document={document} />}
      {document && !stop && <LiveNotice document={document} />}
      {document && !stop?.closed && <BaseNotice document={document} />}
      {!stop?.closed && <HeldNotice />}
      {document?.correction && !stop && <CorrectionNotice document={document} />}
      {document && <ColleagueNotice document={document} />}
      <DraftNotice drafting={session} conflict={session.conflict || Boolean(stop?.closed)} />
      <OtherTextNotice />
    </>
  )
}

/** Points to unsaved text that is not on the screen: this document's, or that of other new documents. */
function OtherTextNotice(): ReactNode {
  const desk = useDesk()
  const { place: own, document, timeline, can } = useEditorSession()
  const mayEdit = can('update')
  // The timeline marks the unsaved text of its own stops.
  const isMarked = (place: DraftPlace & { kind: 'edit' }): boolean =>
    draftKey(desk, place) === draftKey(desk, own) ||
    !(place.release ?? place.schedule) ||
    timeline.map(stopNameOf).some(({ release, schedule }) => release === place.release && schedule === place.schedule)
  const mayCorrect = mayEdit && can('publish') && Boolean(document?.liveVersionId)
  const concerns = (place: DraftPlace): boolean =>
    place.kind === 'new'
      ? own.kind === 'new' && place.name !== own.name
      : place.documentId === document?.id &&
        (place.kind === 'correction' || !mayEdit || (place.kind === 'edit' && !isMarked(place)))
  const isStranded = ({ kind }: DraftPlace): boolean =>
    (kind === 'edit' && !mayEdit) || (kind === 'correction' && !mayCorrect)
  return <UnsavedNotice concerns={concerns} isStranded={isStranded} className={QUIET_BAND_STYLE} />
}

function LiveNotice({ document }: { document: DocumentView }): ReactNode {
  const { mayEdit, can } = useEditorSession()
  const { slug } = useDesk().workspace
  const [liveAtOpening] = useState(document.liveVersionId)
  const { liveVersionId, versionId, updatedAt } = document
  if (!liveVersionId || !updatedAt) return null

  const justNow = liveVersionId !== liveAtOpening
  // The timeline says as much, and the draft's notice says what saving does.
  if (!justNow && mayEdit && document.releases.length > 0) return null
  return (
    <Notice
      tone="success"
      icon={STATES.published.icon}
      actions={
        <>
          {mayEdit && can('publish') && liveVersionId !== versionId && (
            <ButtonLink size="sm" href={correctionAddress(slug, document.id)} prefetch={false}>
              Correct live page
            </ButtonLink>
          )}
          <LiveLink document={document} size="sm" />
        </>
      }
      className={justNow ? BAND_STYLE : QUIET_BAND_STYLE}
    >
      {justNow ? 'This page went live on ' : 'Live, last published on '}
      <Instant at={updatedAt} className="font-medium" />.{' '}
      {liveVersionId === versionId
        ? mayEdit && 'Your next save is a draft, which leaves the live page as it is.'
        : 'Readers do not see this newer version.'}
    </Notice>
  )
}

/**
 * Reports a version saved elsewhere: as a conflict if there is unsaved text, and otherwise as already on the screen.
 */
function ColleagueNotice({ document }: { document: DocumentView }): ReactNode {
  const { viewer } = useDesk()
  const { conflict, draft, stop, timeline } = useEditorSession()
  const flow = useEditorFlow()
  const [seenId, setSeenId] = useState(document.versionId)
  const [comparing, setComparing] = useState(false)
  const { id, versionId, editedBy } = document
  const own = editedBy.id === viewer.id

  // The stop's own notice explains a version that is there because the page is not in the release.
  const isExplained = stop !== null && !timeline.some((each) => each.id === stop.id && each.versionId)
  if (seenId !== versionId && (own || conflict || isExplained)) setSeenId(versionId)
  if (conflict) {
    const compare = (
      <Button size="sm" variant="primary" onClick={() => flow.open('conflict')}>
        Compare and choose
      </Button>
    )
    const title =
      isExplained || draft?.moved || (draft?.base?.versionNumber ?? 0) > document.versionNumber
        ? `Your changes were made to version ${draft?.base?.versionNumber}, and this is version ${document.versionNumber}`
        : `${own ? 'You' : editedBy.name} saved a newer version${own ? ' elsewhere' : ''}`
    return (
      <Notice tone="warning" title={title} actions={compare} className={BAND_STYLE}>
        Your unsaved text is still here. Choose what to keep before you save.
      </Notice>
    )
  }
  if (seenId === versionId || (draft && !comparing)) return null

  function dismiss(): void {
    setComparing(false)
    setSeenId(versionId)
  }
  const actions = (
    <>
      <Button size="sm" onClick={() => setComparing(true)}>
        Show changes
      </Button>
      <Button size="sm" variant="ghost" onClick={dismiss}>
        Dismiss
      </Button>
    </>
  )
  return (
    <Notice actions={actions} className={BAND_STYLE}>
      {editedBy.name} saved a newer version, which you are now looking at.
      {comparing && (
        <Dialog title="What changed" size="lg" onClose={dismiss}>
          <VersionDiff documentId={id} fromVersionId={seenId} toVersionId={versionId} />
        </Dialog>
      )}
    </Notice>
  )
}

/** A pending publication, for someone who may edit but not publish, and so is not told its time. */
function WriterNotice({ document }: { document: DocumentView }): ReactNode {
  const { scheduledState: state, keptVersionNumber: kept } = document
  if (!state) return null
  const { icon, tone, label } = STATES[state]
  if (state === 'armed') {
    return (
      <Notice tone={tone} icon={icon} className={QUIET_BAND_STYLE}>
        {kept === null
          ? 'This document is scheduled. Saving will suspend it until someone who may publish confirms it.'
          : `Version ${kept} is scheduled, and will go out whatever you save here.`}
      </Notice>
    )
  }
  const act = state === 'needs_approval' ? 'approve' : 'confirm'
  return (
    <Notice tone={tone} icon={icon} title={label} className={BAND_STYLE}>
      {kept === null ? 'This document' : `Version ${kept}`} is waiting for someone who may publish to {act} it, and will
      not go out until they do.
      {kept !== null && ' What you save here is not part of it.'}
    </Notice>
  )
}
