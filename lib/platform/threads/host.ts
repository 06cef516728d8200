import { AsyncResource } from 'node:async_hooks'
import { MessageChannel, type MessagePort } from 'node:worker_threads'
import { messageOf } from '@/lib/platform/refusal'

type Functions = Record<string, (...args: unknown[]) => unknown>

interface Call {
  id: number
  name: string
  args: unknown[]
}

type Reply = { id: number } & ({ value: unknown } | { error: string })

/** Offers an object's asynchronous functions to another thread, which gets `port`. They run in the present request's context. */
export function offerHost(host: object): { port: MessagePort; close: () => void } {
  const { port1, port2 } = new MessageChannel()
  async function answer({ id, name, args }: Call): Promise<void> {
    try {
      port1.postMessage({ id, value: await (host as Functions)[name]?.(...args) } satisfies Reply)
    } catch (error) {
      port1.postMessage({ id, error: messageOf(error) } satisfies Reply)
    }
  }
  port1.on(
    'message',
    AsyncResource.bind((call: Call) => void answer(call)),
  )
  return { port: port2, close: () => port1.close() }
}

/** The functions that `offerHost` offers at the other end of a port. */
export function hostAt(port: MessagePort): Functions {
  const waiting = new Map<number, (reply: Reply) => void>()
  let lastId = 0
  port.on('message', (reply: Reply) => {
    waiting.get(reply.id)?.(reply)
    waiting.delete(reply.id)
  })
  const call = (name: string, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, (reply) => ('error' in reply ? reject(new Error(reply.error)) : resolve(reply.value)))
      port.postMessage({ id: lastId, name, args } satisfies Call)
    })
  return new Proxy<Functions>(
    {},
    {
      get:
        (_, name: string) =>
        (...args: unknown[]) =>
          call(name, args),
    },
  )
}
