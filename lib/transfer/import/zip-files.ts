import { downloadZip } from 'client-zip'
import { IMAGE_FILE, isIgnored, MANIFEST, MARKDOWN_FILE } from './file-kinds'

/** Whether an import could use a file that is found in a folder. */
export function isImportable(path: string): boolean {
  const isWanted = MARKDOWN_FILE.test(path) || IMAGE_FILE.test(path) || path.split('/').at(-1) === MANIFEST
  return isWanted && !isIgnored(path)
}

/** Zips several files, so that an import is always of one file. A folder's paths begin with its own name. */
export async function zipFiles(files: { path: string; blob: Blob }[]): Promise<File> {
  const sorted = files.toSorted((a, b) => (a.path < b.path ? -1 : 1))
  const zip = downloadZip(sorted.map(({ path, blob }) => ({ name: path, input: blob })))
  return new File([await zip.blob()], 'files.zip', { type: 'application/zip' })
}
