import { rename, rm, stat, writeFile } from 'node:fs/promises'
import { connect, type Connection } from './connect'
import { CommandError, type Outcome } from './outcome'

export interface ExportOptions extends Connection {
  collection?: string
  schedule?: true
}

/** Saves the export under its name only once it is whole, so that a broken download never replaces a good one. */
export async function exportTo(name: string | undefined, options: ExportOptions): Promise<Outcome> {
  const { workspace, collection } = options
  const isSchedule = options.schedule ?? /\.csv$/i.test(name ?? '')
  const file = name ?? (isSchedule ? `schedule-${workspace}.csv` : `${workspace}.zip`)
  const client = await connect(options, fetch)
  const { body } = await client.export[isSchedule ? 'schedule' : 'content']({ collection })

  const partial = `${file}.partial`
  try {
    await writeFile(partial, body as unknown as AsyncIterable<Uint8Array>)
    await rename(partial, file)
  } catch (error) {
    await rm(partial, { force: true })
    throw new CommandError('FILE', `${file} was not saved: ${(error as Error).message}.`)
  }
  const { size: bytes } = await stat(file)
  return { json: { file, bytes }, lines: [`Saved ${file} (${bytes.toLocaleString('en')} bytes).`], complete: true }
}
