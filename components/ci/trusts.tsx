'use client'

import { Plus, Workflow } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { CredentialLine, RevokeDialog } from '@/components/settings/credential'
import { SettingsSection } from '@/components/settings/settings-section'
import { actionsHead, SettingsTable } from '@/components/settings/settings-table'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Cell, Row } from '@/components/ui/table'
import type { Preloaded } from '@/lib/api/desk'
import type { TrustView } from '@/lib/identity/ci/list-trusts'
import { providerOf } from '@/lib/identity/ci/providers'
import { NewTrustDialog } from './new-trust-dialog'
import { CEILINGS } from './trust-draft'
import { TrustSetUp } from './trust-set-up'

interface TrustsProps {
  first?: Preloaded<'listCiTrusts'>
  /** The app's public address. */
  url: string
}

type Open = { dialog: 'new' } | { dialog: 'set-up' | 'revoke'; trust: TrustView } | null

export function Trusts({ first, url }: TrustsProps): ReactNode {
  const query = useDeskQuery('listCiTrusts', {}, { first })
  const [open, setOpen] = useState<Open>(null)
  const close = (): void => setOpen(null)
  return (
    <SettingsSection
      title="CI Trust"
      description="A pipeline proves who it is with its own OIDC token, so there is no secret to store or leak."
      actions={
        <Button variant="primary" onClick={() => setOpen({ dialog: 'new' })}>
          <Plus />
          New trust
        </Button>
      }
    >
      <QueryState query={query}>
        {(trusts) =>
          trusts.length === 0 ? (
            <EmptyState icon={Workflow} title="No pipeline is trusted yet">
              Trust a repository on GitHub or GitLab, and its releases can schedule the pages that go with them.
            </EmptyState>
          ) : (
            <SettingsTable label="CI trusts" head={actionsHead('Trust', 'w-24 md:w-44')}>
              {trusts.map((trust) => (
                <TrustRow key={trust.id} trust={trust} onOpen={setOpen} />
              ))}
            </SettingsTable>
          )
        }
      </QueryState>
      {open?.dialog === 'new' && (
        <NewTrustDialog onCreated={(trust) => setOpen({ dialog: 'set-up', trust })} onClose={close} />
      )}
      {open?.dialog === 'set-up' && <TrustSetUp trust={open.trust} url={url} onClose={close} />}
      {open?.dialog === 'revoke' && (
        <RevokeDialog
          kind="Trust"
          name={open.trust.name}
          action="revokeCiTrust"
          input={{ trustId: open.trust.id }}
          onClose={close}
        />
      )}
    </SettingsSection>
  )
}

function TrustRow({ trust, onOpen }: { trust: TrustView; onOpen: (open: Open) => void }): ReactNode {
  const { collections } = useDesk()
  const { name, claims, issuer, minimumStatus } = trust
  const names = trust.collections.map((path) => collections.find((each) => each.path === path)?.name ?? path)
  const provider = providerOf(claims)
  return (
    <Row>
      <Cell className="py-2.5 wrap-anywhere">
        <p className="truncate font-medium">
          <bdi>{name}</bdi>
        </p>
        <p className="text-muted">
          {provider?.issuer === issuer ? provider.label : issuer}:{' '}
          {Object.entries(claims)
            .map((claim) => claim.join(' '))
            .join(', ')}
        </p>
        <p className="text-muted">
          Schedules in <bdi>{names.join(', ') || 'no collection'}</bdi>. Editorial ceiling:{' '}
          {CEILINGS[minimumStatus].toLowerCase()}.
        </p>
        <CredentialLine {...trust} />
      </Cell>
      <Cell>
        <div className="flex flex-wrap justify-end gap-2">
          <Button size="sm" aria-label={`Set up ${name}`} onClick={() => onOpen({ dialog: 'set-up', trust })}>
            Set up
          </Button>
          <Button size="sm" aria-label={`Revoke ${name}`} onClick={() => onOpen({ dialog: 'revoke', trust })}>
            Revoke
          </Button>
        </div>
      </Cell>
    </Row>
  )
}
