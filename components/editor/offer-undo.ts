import { toast } from 'sonner'
import { readDraft, writeDraft, writeDraftKeepingOther, type DraftOwner } from './draft-store'

const UNDO_MS = 15_000

export function offerUndo(message: string, undo: () => void): void {
  toast(message, { duration: UNDO_MS, action: { label: 'Undo', onClick: undo } })
}

export function discardWithUndo(owner: DraftOwner, key: string): void {
  const { draft } = readDraft(key)
  writeDraft(key, null)
  if (draft) offerUndo('Unsaved changes discarded', () => writeDraftKeepingOther(owner, key, draft))
}
