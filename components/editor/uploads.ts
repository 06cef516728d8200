import { useSyncExternalStore } from 'react'

/** The images that this tab is sending. They outlive the editor that took them, which may be left and opened again. */
interface PendingUploads {
  pending: number
  /** How many uploads have failed since the tab was opened. */
  failed: number
}

const NONE: PendingUploads = { pending: 0, failed: 0 }

let uploads = NONE
const listeners = new Set<() => void>()

const confirmLeaving = (event: Event): void => event.preventDefault()

function count(pending: number, failed = 0): void {
  uploads = { pending: uploads.pending + pending, failed: uploads.failed + failed }
  if (uploads.pending > 0) window.addEventListener('beforeunload', confirmLeaving)
  else window.removeEventListener('beforeunload', confirmLeaving)
  listeners.forEach((notify) => notify())
}

/** Counts an upload as pending until `work` ends. `work` gives whether all of its images reached the text. */
export function trackUpload(work: Promise<boolean>): void {
  count(1)
  void work.catch(() => false).then((whole) => count(-1, Number(!whole)))
}

function subscribe(notify: () => void): () => void {
  listeners.add(notify)
  return () => listeners.delete(notify)
}

export function usePendingUploads(): PendingUploads {
  return useSyncExternalStore(
    subscribe,
    () => uploads,
    () => NONE,
  )
}
