import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import PostalMime, { type Email } from 'postal-mime'
import { SMTPServer } from 'smtp-server'

export type Received = Email & { recipients: string[] }

const PASSWORD = 'p@ss/word'

/** A real SMTP server on loopback, which wants a password and keeps what it accepts. */
export async function startMailServer() {
  const received: Received[] = []
  const behaviour: {
    /** The code to refuse each recipient with. */
    refuseWith?: number
    /** Runs when a message has arrived whole, and before it is accepted. */
    onMessage?: (message: Received) => unknown
  } = {}

  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _, done) =>
      password === PASSWORD ? done(null, { user: username }) : done(new Error('Wrong password')),
    onRcptTo: (_, __, done) =>
      done(behaviour.refuseWith ? Object.assign(new Error('Not now'), { responseCode: behaviour.refuseWith }) : null),
    onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address)
      buffer(stream)
        .then(async (raw) => {
          const message = { ...(await PostalMime.parse(raw)), recipients }
          await behaviour.onMessage?.(message)
          received.push(message)
        })
        .then(() => done(), done)
    },
  })
  server.on('error', () => 'A client that a test has killed resets its connection.')
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.server.address() as AddressInfo

  return {
    received,
    behaviour,
    env: {
      SMTP_URL: `smtp://desk:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`,
      PRESSTIME_MAIL_FROM: 'The Desk <desk@example.com>',
    },
    stop: () => new Promise<void>((resolve) => server.close(() => resolve())),
  }
}
