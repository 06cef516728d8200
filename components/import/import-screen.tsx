'use client'

import { Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Notice } from '@/components/ui/notice'
import { Card, PageBody, PageHeader } from '@/components/ui/page-layout'
import { mayImportAnywhere } from '@/lib/transfer/import/may-import'
import { DropZone } from './drop-zone'
import { ExportCard } from './export-card'
import { ImportFlow } from './import-flow'
import { useImportUpload } from './use-import-upload'

export function ImportScreen(): ReactNode {
  const allowed = mayImportAnywhere(useDesk())
  const { upload, start, discard, reset } = useImportUpload()
  if (upload.step === 'sent') return <ImportFlow upload={upload} onDone={discard} onLeave={reset} />

  return (
    <>
      <PageHeader title="Import and export" />
      <PageBody className="mx-auto w-full max-w-4xl">
        <Card aria-label="Import" className="flex flex-col gap-4">
          <div>
            <h2 className="text-base font-semibold">Import</h2>
            {allowed && <p className="text-muted">You see a preview first. Nothing changes until you confirm it.</p>}
          </div>
          {allowed ? (
            <DropZone upload={upload} onPick={start} onCancel={reset} />
          ) : (
            <Notice icon={Lock}>
              You cannot import, because you may not write or schedule documents here. Ask an admin for access.
            </Notice>
          )}
        </Card>
        <ExportCard />
      </PageBody>
    </>
  )
}
