import { useEffect, useEffectEvent, useLayoutEffect, useRef, useSyncExternalStore } from 'react'
import { v7 as uuid } from 'uuid'
import { useDesk } from '@/components/data/desk'
import { toContent, type Content } from '@/lib/content/documents/content'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { keyedVersionId } from '@/lib/editing/documents/idempotency-key'
import type { SavedBefore } from '@/lib/platform/refusal'
import { emptyContent, idempotencyKeyOf, readsTheSame, type Draft } from './draft'
import {
  bringDraft,
  draftKey,
  NOTHING_KEPT,
  readDraft,
  releaseDraft,
  subscribeToDrafts,
  writeDraft,
  type Kept,
  type Place,
} from './draft-store'
import { discardWithUndo } from './offer-undo'

export interface Drafting extends Kept {
  place: Place
  /** What is on the screen: the draft if there is one, or else the saved version. */
  content: Content
  /** Changes the latest draft, starting one if need be. */
  change: (update: (draft: Draft) => Draft) => void
  /** Goes back to the saved version, and offers to undo that. */
  discard: () => void
  /** Drops the draft, unless more has been typed since it was sent. */
  forget: (sent: Pick<Draft, 'content' | 'set'>) => void
  /** Puts what is left of the draft on top of a version that was saved from it. */
  rebase: (saved: SavedBefore) => void
}

interface Subject {
  place: Place
  document: DocumentView | null
  /** Someone who cannot edit it is shown no draft. */
  editable: boolean
  /** Where the document is, or where a new one starts. */
  collection: string
  set: string
}

export function baseOf({ versionId, versionNumber }: DocumentView | SavedBefore): Draft['base'] {
  return { versionId, versionNumber }
}

export function useKept(key: string | null): Kept {
  return useSyncExternalStore(
    subscribeToDrafts,
    () => (key ? readDraft(key) : NOTHING_KEPT),
    () => NOTHING_KEPT,
  )
}

/** The viewer's unsaved work in one place. */
export function useDraft({ place, document, editable, collection, set }: Subject): Drafting {
  const desk = useDesk()
  const key = draftKey(desk, place)
  const kept = useKept(editable ? key : null)
  const saved = document ? toContent(document) : emptyContent(desk.workspace.locales[0] ?? 'en')
  const differs = (draft: Draft): boolean =>
    !readsTheSame(draft.content, saved) ||
    (draft.set ?? set) !== set ||
    (!document && (draft.collection ?? collection) !== collection)

  // The version may come from a save of this draft whose answer never arrived, and is then no conflict.
  const isOwn = (draft: Draft, { id, versionId }: DocumentView): boolean =>
    versionId === keyedVersionId({ ...desk, actor: desk.viewer }, idempotencyKeyOf(draft), id)
  const unsaved = kept.draft && differs(kept.draft) ? kept.draft : null
  const draft = unsaved && document && isOwn(unsaved, document) ? { ...unsaved, base: baseOf(document) } : unsaved

  // What is stored follows, or it would come back as a conflict with the next version.
  // A tab that is behind must not judge: there the draft may only look like the version that it last saw.
  const behind = (kept.draft?.base?.versionNumber ?? 0) > (document?.versionNumber ?? 0)
  const outdated = kept.draft !== draft && !behind ? kept.draft : null
  const catchUp = useEffectEvent(() => {
    if (readDraft(key).draft === outdated) writeDraft(key, draft)
  })
  useEffect(() => {
    if (outdated) catchUp()
  }, [outdated])

  useEffect(() => () => releaseDraft(key), [key])

  // An upload or an Undo may end after a save, and must then build on the version saved.
  const fresh = { base: document && baseOf(document), content: saved, collection, ...(!document && { set }) }
  const present = useRef({ key, fresh })
  useLayoutEffect(() => {
    present.current = { key, fresh }
  })

  return {
    ...kept,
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
      if (latest && readsTheSame(latest.content, sent.content) && latest.set === sent.set) writeDraft(key, null)
    },
    rebase(version) {
      const [from, to] = [present.current.key, draftKey(desk, { kind: 'edit', documentId: version.documentId })]
      const latest = readDraft(from).draft
      // Another tab may have saved it again already.
      if (!latest || (from === to && (latest.base?.versionNumber ?? 0) >= version.versionNumber)) return
      writeDraft(from, null)
      bringDraft(desk, to, { ...latest, base: baseOf(version) })
    },
  }
}
