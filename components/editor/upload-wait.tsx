import { useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { usePendingUploads } from './uploads'

/** Calls `onDone` once `ready` holds. */
function useWhen(ready: boolean, onDone: () => void): void {
  const done = useEffectEvent(onDone)
  useEffect(() => {
    if (ready) done()
  }, [ready])
}

/**
 * Delays a save until the uploading images are in the text. Typing goes on, and a failed image does not stop the save.
 */
export function SaveAfterUploads({ onDone }: { onDone: () => void }): null {
  useWhen(usePendingUploads().pending === 0, onDone)
  return null
}

/**
 * Delays a status change, schedule or correction until the uploading images are in the text. A failed image stops it.
 */
export function UploadWaitDialog({ onDone, onClose }: { onDone: () => void; onClose: () => void }): ReactNode {
  const { pending, failed } = usePendingUploads()
  const [failedBefore] = useState(failed)
  const whole = failed === failedBefore
  useWhen(whole && pending === 0, onDone)
  return (
    <Dialog
      title={whole ? 'Waiting for an image' : 'An image was not added'}
      description={
        whole
          ? 'It is still being uploaded. The next step follows as soon as it is in the page.'
          : 'Nothing else was done. Add it again, or go on without it.'
      }
      onClose={onClose}
      footer={<Button onClick={onClose}>Go back</Button>}
    />
  )
}
