import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Button } from '@/components/ui/button'
import { CopyField } from '@/components/ui/copy-field'
import { Dialog } from '@/components/ui/dialog'
import type { TrustView } from '@/lib/identity/ci/list-trusts'
import { CI_PROVIDERS, providerOf } from '@/lib/identity/ci/providers'
import { quoted } from '@/lib/platform/words'

function jobFor({ audience, claims }: TrustView, url: string, workspace: string): string {
  const place = `  PRESSTIME_URL: ${url}\n  PRESSTIME_WORKSPACE: ${workspace}`
  return providerOf(claims) === CI_PROVIDERS.gitlab
    ? `id_tokens:\n  PRESSTIME_TOKEN:\n    aud: ${audience}\nvariables:\n${place}`
    : `permissions:\n  id-token: write\n  contents: read\nenv:\n${place}\n  PRESSTIME_AUDIENCE: ${audience}`
}

/** Shows what to add to the pipeline's job. None of it is secret, so it can be opened again. */
export function TrustSetUp({ trust, url, onClose }: { trust: TrustView; url: string; onClose: () => void }): ReactNode {
  const { workspace } = useDesk()
  return (
    <Dialog
      title={`Set up ${quoted(trust.name)}`}
      description="The pipeline asks for a token with this audience. Nothing here is secret."
      size="md"
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <CopyField label="Audience" value={trust.audience} />
      <p>
        Add this to the job, which then runs <code>presstime schedule</code>:
      </p>
      <pre className="rounded-lg bg-hover p-3 text-xs wrap-anywhere whitespace-pre-wrap">
        {jobFor(trust, url, workspace.slug)}
      </pre>
    </Dialog>
  )
}
