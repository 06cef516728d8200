import { ImagePlus, X } from 'lucide-react'
import { useState, type ReactNode, type SyntheticEvent } from 'react'
import { Button } from '@/components/ui/button'
import { DetailField } from './detail-field'
import { trackUpload } from './uploads'
import { useEditorText } from './use-editor-text'
import { filesOf, pickImages, useImageUpload } from './use-image-upload'

export function LeadImage(): ReactNode {
  const { content, edit, mayEdit } = useEditorText()
  const upload = useImageUpload()
  const [uploading, setUploading] = useState(false)
  const put = (leadImage: string | null): void => edit((latest) => ({ ...latest, leadImage }))

  function take([file]: File[], event?: SyntheticEvent): void {
    if (!file) return
    event?.preventDefault()
    if (!mayEdit) return
    setUploading(true)
    const placed = upload(file).then((url) => {
      setUploading(false)
      if (url) put(url)
      return url !== null
    })
    trackUpload(placed)
  }

  const look = { variant: 'ghost', size: 'icon', className: 'size-7' } as const
  return (
    <DetailField
      label="Lead image"
      field="leadImage"
      placeholder="Drop or paste an image, or its address"
      spellCheck={false}
      value={content.leadImage ?? ''}
      onValue={put}
      onPaste={(event) => take(filesOf(event.clipboardData), event)}
      onDrop={(event) => take(filesOf(event.dataTransfer), event)}
    >
      {mayEdit && content.leadImage && (
        <Button {...look} aria-label="Remove the lead image" onClick={() => put(null)}>
          <X />
        </Button>
      )}
      {mayEdit && (
        <Button
          {...look}
          aria-label="Choose a lead image"
          pending={uploading}
          onClick={() => pickImages({ multiple: false }, take)}
        >
          <ImagePlus />
        </Button>
      )}
    </DetailField>
  )
}
