import { toast } from 'sonner'
import { useDesk } from '@/components/data/desk'
import { Failure } from '@/components/data/failure'
import { requiredContext } from '@/components/data/required-context'
import { useCustomAction, useRunAction } from '@/components/data/use-action'
import { fetchQuery, useDeskQuery } from '@/components/data/use-desk-query'
import { namesOfStops, type NamedStop } from '@/components/schedule/stop-wording'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { StopName } from '@/lib/editing/documents/find-stop'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { suspendedByDraftSave, suspendedBySaveAt } from '@/lib/editing/documents/suspended-stops'
import type { Verb } from '@/lib/identity/access/abilities'
import type { Collection } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'
import type { SavedBefore } from '@/lib/platform/refusal'
import { idempotencyKeyOf, type Draft } from './draft'
import { baseOf, useDraft } from './use-draft'
import { useEditorTextState, type EditorText } from './use-editor-text'
import { usePolledDocument, type InitialDocument, type PolledDocument } from './use-polled-document'

export interface EditorProps {
  /** The document as the page read it. Null for a new document. */
  opened: InitialDocument | null
  /** The name that a new document's unsaved text is stored under. */
  draftName?: string
  /** The document's collection, or the one that a new document starts in. */
  collection: Collection
  /** The set that a new document starts in. */
  set?: string
}

/** The state of the open editor, which all of its parts share. */
export interface EditorSession extends PolledDocument, EditorText {
  can: (verb: Verb) => boolean
  /** The stop that is being edited, as operations name it. */
  at: StopName
  /** The version has changed since the draft was started, as by a colleague's save. */
  conflict: boolean
  /** What a save would suspend, of all that is not suspended yet. */
  saveSuspends: NamedStop[]
  /** On the draft: the releases whose versions hold all of the page's unpublished text. */
  newerIn: TimelineStop[]
  saving: boolean
  /**
   * Saves the draft, or shows the failure and gives null. With `reconfirmAt`, the schedule's instant, it re-confirms
   * too.
   */
  save: (reconfirmAt?: string) => Promise<DocumentView | null>
}

interface Attempt {
  sent: Draft
  reconfirmAt?: string
}

export const [EditorSessionContext, useEditorSession] = requiredContext<EditorSession>('The editor')

export function useEditorSessionState({ opened, draftName = '', ...start }: EditorProps): EditorSession {
  const desk = useDesk()
  const run = useRunAction()
  const polled = usePolledDocument(opened)
  const { document, gone, stop } = polled
  const at = opened?.at ?? {}
  const find = (path?: string): Collection => desk.collections.find((each) => each.path === path) ?? start.collection
  const mayWrite = may(desk, document ? 'update' : 'create', find(document?.collection))
  const mayEdit = mayWrite && (gone || !stop?.closed)
  const savedSet = (document ? document.set : start.set) ?? ''
  const drafting = useDraft({
    place: document ? { kind: 'edit', documentId: document.id, ...at } : { kind: 'new', name: draftName },
    document,
    editable: mayWrite,
    collection: find(document?.collection).path,
    set: savedSet,
  })
  const { draft } = drafting
  const isSuperseded = useIsSuperseded(draft, document, at)
  const chosen = find(document?.collection ?? draft?.collection)
  const collection = document || may(desk, 'create', chosen) ? chosen : start.collection
  const set = draft?.set ?? savedSet

  const writing = useEditorTextState({ ...drafting, document, collection, set, mayEdit, correcting: false })

  function write({ sent, reconfirmAt }: Attempt, documentId?: string): Promise<DocumentView> {
    const text = { ...sent.content, idempotencyKey: idempotencyKeyOf(sent) }
    const setName = set.trim() || null
    if (!sent.base || !documentId) return run('createDocument', { ...text, collection: collection.path, set: setName })
    const pinned = { documentId, expectedVersionId: sent.base.versionId }
    const input = { ...text, ...pinned, ...(sent.set !== undefined && { set: setName }) }
    if (!reconfirmAt) return run('saveDocument', { ...input, ...at })
    return run('saveAndReconfirm', { ...input, expectedPublishAt: reconfirmAt })
  }

  function send(attempt: Attempt): Promise<DocumentView> {
    return write(attempt, gone ? undefined : document?.id).catch((error: unknown) => {
      if (error instanceof Failure && error.saved) return writeOnTop(error.saved, attempt)
      throw error
    })
  }

  /** An earlier attempt was saved after all, so what has been typed since is saved on top of it. */
  async function writeOnTop(earlier: SavedBefore, attempt: Attempt): Promise<DocumentView> {
    const found = await fetchQuery(desk.workspace.slug, 'getDocument', {
      documentId: earlier.documentId,
      ...(!gone && at),
    })
    if (found.collection !== collection.path)
      toast(`It was saved in ${find(found.collection).name} already, and stays there.`)
    polled.adopt(found)
    drafting.rebase(earlier)
    return write({ ...attempt, sent: { ...attempt.sent, base: baseOf(earlier) } }, found.id)
  }

  const mutation = useCustomAction(send, {
    onSuccess(saved, { sent, reconfirmAt }) {
      const keepers = polled.timeline.filter(({ pinsDraft, state }) => pinsDraft && state === 'planning')
      if (!stop && keepers.length > 0 && saved.id === document?.id && saved.versionId !== document.versionId) {
        const keep = keepers.length === 1 ? 'keeps' : 'keep'
        toast(`Saved as a new draft. ${namesOfStops(keepers)} ${keep} version ${document.versionNumber}.`)
      }
      if (reconfirmAt)
        toast.success(
          saved.scheduledState === 'needs_approval' ? 'Saved, and waiting for approval' : 'Saved and re-confirmed',
        )
      polled.adopt(saved)
      drafting.forget(sent)
      drafting.rebase({ ...saved, documentId: saved.id })
      writing.hideProblems()
    },
  })

  return {
    ...polled,
    ...writing,
    can: (verb) => may(desk, verb, collection),
    at,
    conflict: !gone && mayEdit && !mutation.isPending && isSuperseded,
    saveSuspends: suspendedBySave(polled),
    newerIn: stop ? [] : releasesAheadOfDraft(polled),
    saving: mutation.isPending,
    async save(reconfirmAt) {
      if (!writing.validate()) return null
      return draft ? mutation.mutateAsync({ sent: draft, reconfirmAt }).catch(() => null) : document
    },
  }
}

/**
 * Whether a draft was started from a version that its stop no longer has. If that version is the later one, another tab
 * may have saved it a moment ago, so the server is asked.
 */
function useIsSuperseded(draft: Draft | null, document: DocumentView | null, at: StopName): boolean {
  const lead = draft?.base && document ? draft.base.versionNumber - document.versionNumber : 0
  const { data } = useDeskQuery(
    'getStanding',
    { documentId: document?.id ?? '', ...at },
    { enabled: lead > 0, since: [draft?.base?.versionId, document?.versionId], placeholderData: undefined },
  )
  return lead < 0 || (lead > 0 && data?.document.versionId === document?.versionId)
}

function suspendedBySave({ timeline, stop }: PolledDocument): NamedStop[] {
  if (!stop) return suspendedByDraftSave(timeline)
  const { id, laterIds, release } = stop
  const isJoined =
    (release?.state === 'armed' || release?.state === 'needs_approval') && !timeline.some((each) => each.id === id)
  return [
    ...(isJoined ? [{ releaseName: release.name, kind: null }] : []),
    ...suspendedBySaveAt(timeline, id, laterIds),
  ]
}

function releasesAheadOfDraft({ timeline, current }: PolledDocument): TimelineStop[] {
  const hasDraft = timeline.some(({ role, versionId }) => role !== 'live' && versionId === current?.id)
  return hasDraft ? [] : timeline.filter(({ role, versionId }) => role === 'release' && versionId)
}
