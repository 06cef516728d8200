import type { NodemailerError } from 'nodemailer'
import type { Context } from '@/lib/identity/access/context'
import type { Settings } from '@/lib/platform/config/settings'
import { log } from '@/lib/platform/log'
import type { Email } from './compose-email'

/** Well within a mailbox's claim, and within the time that a stopping server has. */
const SEND_TIMEOUT_MS = 30_000
const CONNECT_TIMEOUT_MS = 10_000

const SLOW = 'The mail server did not answer in time.'
const UNREACHABLE = 'The connection to the mail server failed. Check the host, the port and the certificate.'
const SIGN_IN = 'The mail server did not accept the user name and password in SMTP_URL.'

/** What to say for each of nodemailer's codes. Its own messages name the operator's hosts, and so go only to the log. */
const PROBLEMS: Record<string, string> = {
  ETIMEDOUT: SLOW,
  EABORT: SLOW,
  ESOCKET: UNREACHABLE,
  ECONNECTION: UNREACHABLE,
  EDNS: 'The mail server’s name was not found.',
  ETLS: 'No secure connection to the mail server could be made.',
  EAUTH: SIGN_IN,
  ENOAUTH: SIGN_IN,
}

interface Envelope {
  to: { name: string; address: string }
  /** For the `Message-ID`. A retry with the same content has the same id, so that a mail program can drop the copy. */
  id: string
}

export interface MailFailure {
  message: string
  /** The server refused this recipient or this text for good. */
  final: boolean
}

/** Sends one message, and notes the outcome for the Status page. No connection to the database is held meanwhile. */
export async function sendMail(
  ctx: Context,
  server: NonNullable<Settings['mail']>,
  { to, id }: Envelope,
  email: Email,
): Promise<MailFailure | null> {
  // Imported late, so that it takes no memory where no mail is sent.
  const { createTransport } = await import('nodemailer')
  const transport = createTransport({
    url: server.url,
    dnsTimeout: CONNECT_TIMEOUT_MS,
    connectionTimeout: CONNECT_TIMEOUT_MS,
    greetingTimeout: CONNECT_TIMEOUT_MS,
  })
  let failure: MailFailure | null = null
  try {
    await transport.sendMail({
      ...email,
      from: server.from,
      to,
      messageId: `<${id}@${new URL(ctx.settings.url).hostname}>`,
      headers: { 'Auto-Submitted': 'auto-generated' },
      signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
    })
  } catch (err) {
    log.warn({ err, workspace: ctx.workspace.slug, userId: ctx.actor.userId }, 'mail not sent')
    failure = describe(err as NodemailerError)
  } finally {
    transport.close()
  }
  await recordOutcome(ctx, failure?.message ?? null)
  return failure
}

function describe(error: NodemailerError): MailFailure {
  const { code = '', command, responseCode, permanent = false, recipient, rejected } = error
  const known = PROBLEMS[code]
  if (known) return { message: known, final: false }
  if (!responseCode) return { message: 'The message could not be sent. The server’s log says why.', final: false }
  const address = recipient ?? rejected?.[0]
  const refused =
    command === 'MAIL FROM' ? 'the sender in PRESSTIME_MAIL_FROM' : address ? `the address ${address}` : 'the message'
  return {
    message: `The mail server refused ${refused}, with code ${responseCode}.`,
    final: permanent && (command === 'RCPT TO' || command === 'DATA'),
  }
}

async function recordOutcome({ db, workspace }: Context, error: string | null): Promise<void> {
  await db.client.$executeRaw`
    INSERT INTO mail_outcomes (workspace_id, tried_at, error, sent_at)
    SELECT ${workspace.id}::uuid, now, ${error}::text, CASE WHEN ${error === null} THEN now END FROM utc_now() now
    ON CONFLICT (workspace_id) DO UPDATE SET tried_at = excluded.tried_at, error = excluded.error,
      sent_at = coalesce(excluded.sent_at, mail_outcomes.sent_at)`
}
