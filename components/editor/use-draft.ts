import { useEffect, useLayoutEffect, useRef, useSyncExternalStore } from 'react'
import { useDesk } from '@/components/data/desk'
import { toContent, type Content } from '@/lib/content/content'
import type { DocumentView } from '@/lib/content/document-view'
import { emptyContent, readsTheSame, type Draft } from './draft'
import {
  draftKey,
  NOTHING_KEPT,
  readDraft,
  releaseDraft,
  subscribeToDrafts,
  writeDraft,
  type Kept,
} from './draft-store'
import { offerUndo } from './offer-undo'

export interface Drafting extends Kept {
  /** What is on the screen: the draft if there is one, or else the saved version. */
  content: Content
  /** Changes the latest draft, starting one if need be. */
  change: (update: (draft: Draft) => Draft) => void
  /** Goes back to the saved version, and offers to undo that. */
  discard: () => void
  /** Drops the draft without a word. */
  forget: () => void
  /** Forgets a draft that has been saved. Whatever was typed during the save stays, on top of the new version. */
  settle: (sent: Draft, saved: DocumentView) => void
}

export function baseOf({ versionId, versionNumber }: DocumentView): Draft['base'] {
  return { versionId, versionNumber }
}

/** The viewer's unsaved work on a document. Someone who cannot edit it has none. A correction is kept apart from a draft. */
export function useDraft(document: DocumentView | null, editable: boolean, purpose?: 'correction'): Drafting {
  const { viewer, workspace } = useDesk()
  const key = draftKey(viewer.id, workspace.id, document?.id, purpose)
  const kept = useSyncExternalStore(
    subscribeToDrafts,
    () => (editable ? readDraft(key) : NOTHING_KEPT),
    () => NOTHING_KEPT,
  )
  const saved = document ? toContent(document) : emptyContent(workspace.locales[0] ?? 'en')
  const differs = ({ content, set, collection }: Draft): boolean =>
    !readsTheSame(content, saved) || collection !== undefined || (set !== undefined && set !== (document?.set ?? ''))
  const draft = kept.draft && differs(kept.draft) ? kept.draft : null

  // Left by a save whose answer never arrived. Kept, it would come back as a conflict with the next version.
  // A tab that is behind must not judge: there the draft may only look like the version that it last saw.
  const behind = (kept.draft?.base?.versionNumber ?? 0) > (document?.versionNumber ?? 0)
  const redundant = kept.draft !== null && draft === null && !behind
  useEffect(() => {
    if (redundant) writeDraft(key, null)
  }, [redundant, key])

  useEffect(() => () => releaseDraft(key), [key])

  useEffect(() => {
    if (!kept.volatile) return
    const warn = (event: Event): void => event.preventDefault()
    window.addEventListener('beforeunload', warn)
    return () => window.removeEventListener('beforeunload', warn)
  }, [kept.volatile])

  // An upload or an Undo may end after a save, and must then build on the version saved.
  const fresh: Draft = { base: document && baseOf(document), content: saved }
  const present = useRef({ key, fresh })
  useLayoutEffect(() => {
    present.current = { key, fresh }
  })

  return {
    ...kept,
    draft,
    content: draft?.content ?? saved,
    change(update) {
      const { key, fresh } = present.current
      writeDraft(key, update(readDraft(key).draft ?? fresh))
    },
    discard() {
      writeDraft(key, null)
      offerUndo('Unsaved changes discarded', () => writeDraft(key, draft))
    },
    forget: () => writeDraft(key, null),
    settle(sent, result) {
      const latest = readDraft(key).draft
      writeDraft(key, null)
      if (!latest || latest === sent) return
      const { content, set } = latest
      writeDraft(draftKey(viewer.id, workspace.id, result.id), { base: baseOf(result), content, set })
    },
  }
}
