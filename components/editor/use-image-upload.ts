import { toast } from 'sonner'
import { Failure, FAILURE_TOAST_MS } from '@/components/data/failure'
import { useRunAction } from '@/components/data/use-action'
import { IMAGE_TOO_LARGE, IMAGE_TYPES } from '@/lib/content/images/image-type'
import { LIMITS } from '@/lib/platform/limits'
import { messageOf } from '@/lib/platform/refusal'
import { useEditorText } from './use-editor-text'

/** Uploads an image and gives its address, or shows the failure and gives null. */
export type UploadImage = (file: File) => Promise<string | null>

export function useImageUpload(): UploadImage {
  const run = useRunAction()
  const { collection } = useEditorText()

  async function send(file: File): Promise<string> {
    // Far over the limit, the request would be cut off before the server could say why.
    if (file.size > LIMITS.imageBytes) throw new Failure({ code: 'TOO_LARGE', message: IMAGE_TOO_LARGE })
    const data = new Uint8Array(await file.arrayBuffer())
    return (await run('uploadImage', { collection: collection.path, data })).url
  }

  return (file) => {
    const sending = send(file)
    toast.promise(sending, {
      loading: `Uploading ${file.name}…`,
      error: (error) => ({ message: `${file.name} was not added. ${messageOf(error)}`, duration: FAILURE_TOAST_MS }),
    })
    return sending.catch(() => null)
  }
}

export function pickImages({ multiple }: { multiple: boolean }, onPick: (files: File[]) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: IMAGE_TYPES.join(), multiple })
  input.addEventListener('change', () => onPick([...(input.files ?? [])]))
  input.click()
}

/** The files of a paste or a drop. Word and Excel put a picture of copied text beside it, and there the text is meant. */
export function filesOf(transfer: DataTransfer | null): File[] {
  if (!transfer || (transfer.types.includes('text/html') && transfer.getData('text/plain'))) return []
  return [...transfer.files]
}
