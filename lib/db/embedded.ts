import { existsSync, renameSync, rmSync } from 'node:fs'
import { PGlite } from '@electric-sql/pglite'
import { PGLiteSocketServer } from '@electric-sql/pglite-socket'

/** The name that the driver looks for in the folder that a URL gives as its host. */
const SOCKET_NAME = '.s.PGSQL.5432'

export interface EmbeddedDatabase {
  url: string
  stop: () => Promise<void>
}

/**
 * Runs PGlite in this process, behind a socket. It asks for no password and guards no folder, so the caller keeps
 * `socketFolder` private and makes sure that nobody else has `folder` open.
 */
export async function startEmbedded({
  folder,
  socketFolder,
}: {
  folder: string
  socketFolder: string
}): Promise<EmbeddedDatabase> {
  if (!existsSync(folder)) await create(folder)
  const db = await PGlite.create(folder)
  // Room for a client that connects before the last one's socket has closed. They still share the one session.
  const server = new PGLiteSocketServer({ db, path: `${socketFolder}/${SOCKET_NAME}`, maxConnections: 4 })
  await server.start()
  return {
    url: `postgresql://postgres@localhost:5432/postgres?host=${encodeURIComponent(socketFolder)}`,
    stop: async () => {
      await server.stop()
      await db.close()
    },
  }
}

/** Made aside and then renamed, so that a kill during the first start leaves no half-made database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`
  rmSync(draft, { recursive: true, force: true })
  await (await PGlite.create(draft)).close()
  renameSync(draft, folder)
}
