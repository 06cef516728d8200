'use client'

import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { ButtonLink } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { quoted } from '@/lib/platform/words'
import { Trouble, troubleTone } from './health'

/** For the status page: a notice for each webhook that needs a person. */
export function WebhookTrouble(): ReactNode {
  const { slug } = useDesk().workspace
  const { data = [] } = useDeskQuery('listWebhooks', {})
  return data.filter(troubleTone).map((webhook) => (
    <Notice
      key={webhook.id}
      tone={troubleTone(webhook)}
      title={`The webhook ${quoted(webhook.name)} needs attention`}
      actions={
        <ButtonLink size="sm" href={`/w/${slug}/settings/webhooks/${webhook.id}`}>
          Open webhook
        </ButtonLink>
      }
    >
      <Trouble webhook={webhook} />
    </Notice>
  ))
}
