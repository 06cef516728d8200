import type { ReactNode } from 'react'
import { allowLongSilence } from '@/components/data/time-limit'
import { useCustomAction, useRunAction } from '@/components/data/use-action'
import { Countdown, Instant } from '@/components/time/instant'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import type { WarningStatus } from '@/lib/events/notices/get-warning-status'
import { plural } from '@/lib/platform/words'
import { Fact, Facts } from './facts'

export function WarningProblems({ status: { mail, heartbeat } }: { status: WarningStatus }): ReactNode {
  return (
    <>
      {!mail.configured && (
        <Notice tone="warning" title="Mail is not set up">
          Someone who does not open the desk is not told that their page will miss its time. Ask the operator to set
          SMTP_URL and PRESSTIME_MAIL_FROM.
        </Notice>
      )}
      {mail.configured && mail.error && (
        <Notice tone="danger" title="Mail is failing">
          {mail.error} {mail.waiting > 0 && `${plural(mail.waiting, 'message is', 'messages are')} waiting to be sent.`}
        </Notice>
      )}
      {!heartbeat.configured && (
        <Notice tone="warning" title="The heartbeat is not set up">
          If the scheduler stops, it can warn nobody. Ask the operator to set PRESSTIME_HEARTBEAT_URL, so that an
          outside monitor notices.
        </Notice>
      )}
      {heartbeat.configured && heartbeat.error && (
        <Notice tone="danger" title="The heartbeat is failing">
          {heartbeat.error}
        </Notice>
      )}
    </>
  )
}

export function WarningFacts({ status }: { status: WarningStatus }): ReactNode {
  const { mail, heartbeat } = status
  // A silent mail server takes as long to fail as a request may, and its error is the one to show.
  const run = useRunAction()
  const test = useCustomAction(() => allowLongSilence(run('sendTestMail', {})), {
    success: ({ to }) => `Sent to ${to}`,
  })
  const button = (
    <Button
      size="sm"
      pending={test.isPending}
      unavailable={!mail.configured && 'Mail is not set up.'}
      onClick={() => test.mutate({})}
    >
      Send me a test message
    </Button>
  )
  return (
    <Facts title="Warnings" action={button}>
      <Fact term="Mail">{stateOf(mail)}</Fact>
      {mail.configured && <LastTimeFact term="Last message sent" at={mail.sentAt} />}
      <Fact term="Heartbeat" note="It pings an outside monitor once a minute, while the scheduler is healthy.">
        {stateOf(heartbeat)}
      </Fact>
      {heartbeat.configured && <LastTimeFact term="Last ping" at={heartbeat.triedAt} />}
    </Facts>
  )
}

function stateOf({ configured, triedAt, error }: WarningStatus['heartbeat']): string {
  if (!configured) return 'Not set up'
  if (!triedAt) return 'Set up, and not tried yet'
  return error ? 'Failing' : 'Working'
}

export function LastTimeFact({ term, at }: { term: string; at: string | null }): ReactNode {
  return (
    <Fact term={term} note={at && <Instant at={at} />}>
      {at ? <Countdown at={at} /> : 'Never'}
    </Fact>
  )
}
