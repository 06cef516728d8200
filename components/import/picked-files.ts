import { LIMITS } from '@/lib/platform/limits'
import { Refusal } from '@/lib/platform/refusal'
import { formatBytes, plural, quoted } from '@/lib/platform/words'
import { isIgnoredFolder, MARKDOWN_FILE } from '@/lib/transfer/import/file-kinds'
import { isImportable } from '@/lib/transfer/import/zip-files'

/** A file that was dropped or chosen. Inside a folder, its path starts with the folder's name. */
export interface PickedFile {
  path: string
  blob: File
}

const NOT_PACKABLE = /\.(csv|tsv|xlsx|xml|json|zip)$/i
const COMPRESSED = /\.(zip|xlsx)$/i

const isLoose = ({ path }: PickedFile): boolean => !path.includes('/')

/** One file to send as it is, or several to pack. What the server is sure to refuse is a `Refusal` here. */
export function filesToSend(picked: PickedFile[]): File | PickedFile[] {
  const [first] = picked
  if (first && picked.length === 1 && isLoose(first)) return requireImportableSize(first.blob)

  const misfit = picked.find((each) => isLoose(each) && NOT_PACKABLE.test(each.path))
  if (misfit) {
    throw new Refusal(
      'VALIDATION',
      `Only Markdown files and their images can be imported together. Import ${quoted(misfit.path)} by itself.`,
    )
  }
  const files = picked.filter(({ path }) => isImportable(path))
  if (!files.some(({ path }) => MARKDOWN_FILE.test(path))) {
    throw new Refusal('VALIDATION', 'There is no Markdown here. For a calendar or an export, choose the file itself.')
  }
  const bytes = files.reduce((sum, { blob }) => sum + blob.size, 0)
  if (bytes > LIMITS.importBytes) throw tooLarge('These files come to', LIMITS.importBytes)
  return files
}

/** What the screen calls several files: their folder, if they share one. */
export function nameOf(files: PickedFile[]): string {
  const [top, another] = new Set(files.map(({ path }) => path.split('/')[0]))
  return top && !another ? top : plural(files.length, 'file')
}

export function requireImportableSize(file: File): File {
  if (file.size === 0) throw new Refusal('VALIDATION', `${quoted(file.name)} is empty.`)
  const limit = COMPRESSED.test(file.name) ? LIMITS.importBytes : LIMITS.importTextBytes
  if (file.size > limit) throw tooLarge(`${quoted(file.name)} is`, limit)
  return file
}

function tooLarge(subject: string, limit: number): Refusal {
  return new Refusal('TOO_LARGE', `${subject} more than ${formatBytes(limit)}. Split the import into several files.`)
}

export function pickedFrom(files: FileList): PickedFile[] {
  return Array.from(files, (blob) => ({ path: blob.webkitRelativePath || blob.name, blob }))
}

/** Reads the dropped files and folders. Call it during the drop event, after which the browser empties the transfer. */
export async function droppedFrom(transfer: DataTransfer): Promise<PickedFile[]> {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? [])
  if (!entries.some((entry) => entry.isDirectory)) return pickedFrom(transfer.files)
  return (await Promise.all(entries.map(filesIn))).flat()
}

async function filesIn(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
    return [{ path: entry.fullPath.slice(1), blob }]
  }
  if (isIgnoredFolder(entry.name)) return []
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const found: PickedFile[][] = []
  // Chromium gives a folder's entries a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) return found.flat()
    found.push(...(await Promise.all(batch.map(filesIn))))
  }
}
