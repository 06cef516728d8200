import { openAsBlob } from 'node:fs'
import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { isIgnoredFolder, MARKDOWN_FILE } from '@/lib/transfer/import/file-kinds'
import { isImportable, zipFiles } from '@/lib/transfer/import/zip-files'
import { CommandError } from './outcome'

type Found = { path: string; blob: Blob }

/** The file to upload for the given names: the named file itself, or else a zip of the Markdown and images. */
export async function gatherFiles(names: string[]): Promise<File> {
  try {
    const [only = ''] = names
    const isAlone = names.length === 1 && (await stat(only)).isFile() && packedName(only) === basename(only)
    if (isAlone) return new File([await openAsBlob(only)], basename(only))

    const found: Found[] = []
    for (const name of names) await gather(name, packedName(name), found)
    if (found.length === 0) throw new CommandError('FILE', `There is no Markdown in ${names.join(', ')}.`)
    return await zipFiles(found)
  } catch (error) {
    if (error instanceof CommandError) throw error
    throw new CommandError('FILE', `It cannot be read: ${(error as Error).message}.`)
  }
}

/** A file's path in the zip. Its parent folders are left out, unless one makes it a draft or names its page. */
function packedName(name: string): string {
  const [folders, own] = [dirname(resolve(name)).split(sep), basename(resolve(name))]
  const isMarkdown = MARKDOWN_FILE.test(own)
  if (!isMarkdown && /\.(csv|tsv|xlsx|xml|wxr|json|zip)$/i.test(own)) return own
  const isDraft = folders.includes('_drafts') || (folders.at(-1) === 'drafts' && isMarkdown)
  return `${isDraft ? '_drafts/' : ''}${isMarkdown && /^_?index\./.test(own) ? `${folders.at(-1)}/` : ''}${own}`
}

async function gather(location: string, path: string, found: Found[]): Promise<void> {
  const read = async (from: string, to: string): Promise<number> =>
    found.push({ path: to, blob: new Blob([await readFile(from)]) })

  if ((await stat(location)).isFile()) {
    if (!isImportable(path))
      throw new CommandError('USAGE', `Only Markdown can be imported together. Import ${path} by itself.`)
    return void (await read(location, path))
  }
  // Links are not followed: one could lead out of the folder, or round in a circle.
  for (const entry of await readdir(location, { withFileTypes: true })) {
    const [from, to] = [join(location, entry.name), `${path}/${entry.name}`]
    if (entry.isDirectory() && !isIgnoredFolder(entry.name)) await gather(from, to, found)
    else if (entry.isFile() && isImportable(entry.name)) await read(from, to)
  }
}
