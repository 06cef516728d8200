import { once } from 'node:events'
import { createServer } from 'node:net'
import { SetupError } from '@/lib/platform/config/settings'
import { waitUntil } from './wait-until'

/** How long to wait for the port, which a server that has just been told to stop may still hold. */
const PATIENCE_MS = 1000

export interface Address {
  host: string
  port: number
}

export async function checkPort(address: Address, stop: AbortSignal): Promise<void> {
  const free = await waitUntil(() => isFree(address), PATIENCE_MS, stop)
  if (!free) throw cannotListen(address, 'EADDRINUSE')
}

export function cannotListen({ host, port }: Address, code: string | undefined): SetupError {
  if (code === 'EADDRINUSE')
    return new SetupError(`Port ${port} is already in use, so stop what is using it or set PORT to another.`)
  if (code === 'EACCES') return new SetupError(`This user may not listen on port ${port}, so set PORT to another.`)
  return new SetupError(`PRESSTIME_HOST must be an address of this machine, and ${host} is not (${code}).`)
}

async function isFree(address: Address): Promise<boolean> {
  const probe = createServer((socket) => socket.destroy()).listen(address.port, address.host)
  try {
    await once(probe, 'listening')
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'EADDRINUSE') return false
    throw cannotListen(address, code)
  }
  await once(probe.close(), 'close')
  return true
}
