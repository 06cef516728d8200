import pRetry from 'p-retry'
import { useEffect, useRef, useState } from 'react'
import { Failure } from '@/components/data/failure'
import { useRunAction } from '@/components/data/use-action'
import { isRefusal } from '@/lib/platform/refusal'
import type { Progress } from '@/lib/transfer/import/result'
import { zipFiles } from '@/lib/transfer/import/zip-files'
import { filesToSend, nameOf, requireImportableSize, type PickedFile } from './picked-files'

export type UploadState =
  | { step: 'none'; problem?: string }
  | { step: 'gathering' }
  | { step: 'sending'; name: string; progress: Progress }
  | { step: 'sent'; name: string; id: string }

interface Uploader {
  upload: UploadState
  start: (picked: PickedFile[] | Promise<PickedFile[]>) => void
  /** Frees the server's copy, and leaves the screen as it is. */
  discard: () => void
  reset: () => void
}

const UNREADABLE = 'A file could not be read. If it was moved or saved again meanwhile, choose it once more.'

/** Sends what was picked in parts, each small enough for any host. */
export function useImportUpload(): Uploader {
  const run = useRunAction()
  const [upload, setUpload] = useState<UploadState>({ step: 'none' })
  const current = useRef<{ stop?: AbortController; id?: string }>({})
  useEffect(() => () => current.current.stop?.abort(), [])

  function discard(): void {
    const { stop, id } = current.current
    current.current = {}
    stop?.abort()
    // If this fails, the upload still expires.
    if (id) void Promise.allSettled([run('discardUpload', { uploadId: id })])
  }

  async function send(picked: PickedFile[], signal: AbortSignal): Promise<void> {
    const files = filesToSend(picked)
    const file = Array.isArray(files) ? requireImportableSize(await zipFiles(files)) : files
    const name = Array.isArray(files) ? nameOf(files) : file.name
    const { size } = file
    signal.throwIfAborted()
    const { id, partBytes } = await run('startUpload', { name: file.name, size })
    signal.throwIfAborted()
    current.current.id = id

    for (let done = 0; done < size; done += partBytes) {
      setUpload({ step: 'sending', name, progress: { done, total: size } })
      const data = new Uint8Array(await file.slice(done, done + partBytes).arrayBuffer())
      await pRetry(() => run('uploadPart', { uploadId: id, part: done / partBytes, data }), {
        retries: 2,
        shouldRetry: ({ error }) => error instanceof Failure && error.transient,
        signal,
      })
      signal.throwIfAborted()
    }
    setUpload({ step: 'sent', name, id })
  }

  function start(picking: PickedFile[] | Promise<PickedFile[]>): void {
    discard()
    const stop = new AbortController()
    current.current = { stop }
    setUpload({ step: 'gathering' })
    Promise.resolve(picking)
      .then((picked) => send(picked, stop.signal))
      .catch((error: unknown) => {
        if (stop.signal.aborted) return
        discard()
        setUpload({ step: 'none', problem: error instanceof Failure || isRefusal(error) ? error.message : UNREADABLE })
      })
  }

  function reset(): void {
    discard()
    setUpload({ step: 'none' })
  }

  return { upload, start, discard, reset }
}
