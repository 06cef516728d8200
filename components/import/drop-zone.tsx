import { FileUp } from 'lucide-react'
import { useRef, useState, type DragEvent, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Notice } from '@/components/ui/notice'
import { LIMITS } from '@/lib/platform/limits'
import { formatBytes } from '@/lib/platform/words'
import { droppedFrom, pickedFrom, type PickedFile } from './picked-files'
import { ProgressBar } from './progress-bar'
import type { UploadState } from './use-import-upload'

const ACCEPTED_FILES = [
  ['A calendar', 'CSV or Excel (.xlsx). Its rows schedule the pages that they name, or become plans.'],
  ['Markdown', 'Files, a folder or a zip, with their images, as Hugo, Jekyll and Astro keep them.'],
  ['WordPress or Ghost', 'The .xml or .json file that the site exports. Published posts keep their dates.'],
  ['Presstime', 'The zip that Export gives, from this workspace or another.'],
]

interface DropZoneProps {
  upload: Exclude<UploadState, { step: 'sent' }>
  onPick: (picked: PickedFile[] | Promise<PickedFile[]>) => void
  onCancel: () => void
}

export function DropZone({ upload, onPick, onCancel }: DropZoneProps): ReactNode {
  const [over, setOver] = useState(false)

  function hover(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setOver(true)
  }

  function drop(event: DragEvent): void {
    event.preventDefault()
    setOver(false)
    onPick(droppedFrom(event.dataTransfer))
  }

  return (
    <div onDragOver={hover} onDragLeave={() => setOver(false)} onDrop={drop} className="flex flex-col gap-4">
      <div
        className={cn(
          'flex min-h-48 flex-col items-center justify-center gap-4 rounded-lg border border-dashed p-4',
          over ? 'border-accent bg-accent-soft' : 'border-line-strong bg-ground',
        )}
      >
        {upload.step === 'none' ? (
          <>
            <FileUp className="size-6 text-faint" />
            <p className="text-center text-base font-medium">Drop a file or a folder here</p>
            <div className="flex flex-wrap justify-center gap-2">
              <Chooser variant="primary" label="Choose files" kind={{ multiple: true }} onPick={onPick} />
              <Chooser label="Choose a folder" kind={{ webkitdirectory: '' }} onPick={onPick} />
            </div>
          </>
        ) : (
          <div className="flex w-full max-w-sm flex-col items-center gap-4">
            {upload.step === 'sending' ? (
              <ProgressBar label={`Uploading ${upload.name}`} progress={upload.progress} percent />
            ) : (
              <ProgressBar label="Getting ready to upload" />
            )}
            <Button onClick={onCancel}>Cancel</Button>
          </div>
        )}
      </div>
      {upload.step === 'none' && upload.problem && <Notice tone="danger">{upload.problem}</Notice>}
      <dl className="grid gap-x-8 gap-y-3 sm:grid-cols-2">
        {ACCEPTED_FILES.map(([name, about]) => (
          <div key={name}>
            <dt className="font-medium">{name}</dt>
            <dd className="text-muted">{about}</dd>
          </div>
        ))}
      </dl>
      <p className="text-xs text-faint">
        One import takes up to {formatBytes(LIMITS.importBytes)}, with at most {formatBytes(LIMITS.importTextBytes)} of
        text and {LIMITS.importRows.toLocaleString('en')} rows or posts.
      </p>
    </div>
  )
}

interface ChooserProps extends Pick<DropZoneProps, 'onPick'> {
  label: string
  variant?: 'primary'
  kind: { multiple: true } | { webkitdirectory: '' }
}

function Chooser({ label, variant, kind, onPick }: ChooserProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  return (
    <>
      <input
        ref={input}
        type="file"
        hidden
        {...kind}
        onChange={({ target }) => {
          if (target.files) onPick(pickedFrom(target.files))
          // Otherwise the same file, once mended, could not be chosen again.
          target.value = ''
        }}
      />
      <Button variant={variant} onClick={() => input.current?.click()}>
        {label}
      </Button>
    </>
  )
}
