import { toast } from 'sonner'

const UNDO_MS = 15_000

export function offerUndo(message: string, undo: () => void): void {
  toast(message, { duration: UNDO_MS, action: { label: 'Undo', onClick: undo } })
}
