import { useEffect, useEffectEvent, useLayoutEffect, useRef, useSyncExternalStore } from 'react'
import { v7 as uuid } from 'uuid'
import { useDesk } from '@/components/data/desk'
import { toContent, type Content } from '@/lib/content/documents/content'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { keyedVersionId } from '@/lib/editing/documents/idempotency-key'
import type { SavedBefore } from '@/lib/platform/refusal'
import { emptyContent, idempotencyKeyOf, isSameContent, type Draft } from './draft'
import {
  draftKey,
  NO_STORED_DRAFT,
  readDraft,
  subscribeToDrafts,
  uncacheDraft,
  writeDraft,
  writeDraftKeepingOther,
  type DraftPlace,
  type StoredDraft,
} from './draft-store'
import { discardWithUndo } from './offer-undo'

export interface DraftState extends StoredDraft {
  place: DraftPlace
  /** What is on the screen: the draft if there is one, or else the saved version. */
  content: Content
  /** Changes the latest draft, starting one if need be. */
  change: (update: (draft: Draft) => Draft) => void
  /** Goes back to the saved version, and offers to undo that. */
  discard: () => void
  /** Drops the draft, unless more has been typed since it was sent. */
  forget: (sent: Pick<Draft, 'content' | 'set'>) => void
  /** Bases what was typed during a save on the version that the save made. */
  rebase: (saved: SavedBefore) => void
}

interface DraftOptions {
  place: DraftPlace
  document: DocumentView | null
  /** Someone who cannot edit the document is shown no draft. */
  editable: boolean
  /** The document's collection, or the one that a new document starts in. */
  collection: string
  set: string
}

export function baseOf({ versionId, versionNumber }: DocumentView | SavedBefore): Draft['base'] {
  return { versionId, versionNumber }
}

export function useStoredDraft(key: string | null): StoredDraft {
  return useSyncExternalStore(
    subscribeToDrafts,
    () => (key ? readDraft(key) : NO_STORED_DRAFT),
    () => NO_STORED_DRAFT,
  )
}

/** The viewer's unsaved work in one place. */
export function useDraft({ place, document, editable, collection, set }: DraftOptions): DraftState {
  const desk = useDesk()
  const key = draftKey(desk, place)
  const stored = useStoredDraft(editable ? key : null)
  const saved = document ? toContent(document) : emptyContent(desk.workspace.locales[0] ?? 'en')
  const differs = (draft: Draft): boolean =>
    !isSameContent(draft.content, saved) ||
    (draft.set ?? set) !== set ||
    (!document && (draft.collection ?? collection) !== collection)

  // The version may come from a save of this draft whose answer never arrived, and is then no conflict.
  const isOwn = (draft: Draft, { id, versionId }: DocumentView): boolean =>
    versionId === keyedVersionId({ ...desk, actor: desk.viewer }, idempotencyKeyOf(draft), id)
  const unsaved = stored.draft && differs(stored.draft) ? stored.draft : null
  const draft = unsaved && document && isOwn(unsaved, document) ? { ...unsaved, base: baseOf(document) } : unsaved

  // The stored draft is updated to match, or it would come back as a conflict with the next version. A tab that has an
  // older version leaves it alone, because there the draft may only seem to be saved.
  const behind = (stored.draft?.base?.versionNumber ?? 0) > (document?.versionNumber ?? 0)
  const outdated = stored.draft !== draft && !behind ? stored.draft : null
  const catchUp = useEffectEvent(() => {
    if (readDraft(key).draft === outdated) writeDraft(key, draft)
  })
  useEffect(() => {
    if (outdated) catchUp()
  }, [outdated])

  useEffect(() => () => uncacheDraft(key), [key])

  // An upload or an Undo may end after a save, and must then build on the version saved.
  const fresh = { base: document && baseOf(document), content: saved, collection, ...(!document && { set }) }
  const present = useRef({ key, fresh })
  useLayoutEffect(() => {
    present.current = { key, fresh }
  })

  return {
    ...stored,
    place,
    draft,
    content: draft?.content ?? saved,
    change(update) {
      const { key, fresh } = present.current
      writeDraft(key, update(readDraft(key).draft ?? { id: uuid(), ...fresh }))
    },
    discard: () => discardWithUndo(desk, key),
    forget(sent) {
      const { key } = present.current
      const latest = readDraft(key).draft
      if (latest && isSameContent(latest.content, sent.content) && latest.set === sent.set) writeDraft(key, null)
    },
    rebase(version) {
      const from = present.current.key
      const to =
        place.kind === 'edit' && place.documentId === version.documentId
          ? from
          : draftKey(desk, { kind: 'edit', documentId: version.documentId })
      const latest = readDraft(from).draft
      // Another tab may have saved it again already.
      if (!latest || (from === to && (latest.base?.versionNumber ?? 0) >= version.versionNumber)) return
      writeDraft(from, null)
      writeDraftKeepingOther(desk, to, { ...latest, base: baseOf(version) })
    },
  }
}
