import { useQueryClient } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useRunAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { Card, PageBody, PageHeader } from '@/components/ui/page-layout'
import type { ImportResult, Progress } from '@/lib/transfer/import/result'
import { readImportAnswer, type ImportProblem } from './answer'
import { FIRST_CHOICES, importableCollections, optionsOf } from './choices'
import { Imported } from './imported'
import { OptionsPanel } from './options-panel'
import { PreviewPane } from './preview-pane'
import { ProgressBar } from './progress-bar'
import { usePreview } from './use-preview'
import { failedImportNotice } from './wording'

type Stage =
  | { step: 'previewing'; setback?: ImportProblem }
  | { step: 'importing'; progress?: Progress }
  | { step: 'imported'; result: ImportResult }

interface ImportFlowProps {
  upload: { id: string; name: string }
  onDone: () => void
  onLeave: () => void
}

/**
 * Previews an uploaded file, imports it and shows the result. A failed import leads back to a fresh preview with the
 * same options.
 */
export function ImportFlow({ upload, onDone, onLeave }: ImportFlowProps): ReactNode {
  const desk = useDesk()
  const run = useRunAction()
  const router = useRouter()
  const queryClient = useQueryClient()
  const [stage, setStage] = useState<Stage>({ step: 'previewing' })
  const [choices, setChoices] = useState(FIRST_CHOICES)
  // Fixed at the start, because the collections that an import adds must not set off another preview.
  const [firstCollection] = useState(importableCollections(desk)[0]?.path)
  const preview = usePreview(upload.id, (format) => optionsOf(choices, format, firstCollection))

  async function confirm({ fingerprint }: ImportResult): Promise<void> {
    setStage({ step: 'importing' })
    const input = { ...preview.options, uploadId: upload.id, dryRun: false, expectedFingerprint: fingerprint }
    const { result, error } = await readImportAnswer(run('importUpload', input), (progress) =>
      setStage({ step: 'importing', progress }),
    )
    void queryClient.invalidateQueries()
    if (error) {
      preview.again()
      return setStage({ step: 'previewing', setback: error })
    }
    setStage({ step: 'imported', result })
    onDone()
    // An export can bring collections and locales, which come with the layout.
    if (result.format === 'presstime') router.refresh()
  }

  const leave = stage.step === 'imported' ? 'Import another file' : 'Choose another file'
  return (
    <>
      <PageHeader
        title="Import and export"
        actions={stage.step !== 'importing' && <Button onClick={onLeave}>{leave}</Button>}
      />
      {stage.step === 'previewing' && (
        <div className="flex grow max-lg:flex-col">
          <OptionsPanel name={upload.name} preview={preview} choices={choices} onChoices={setChoices} />
          <PreviewPane
            name={upload.name}
            preview={preview}
            choices={choices}
            onChoices={setChoices}
            onConfirm={(result) => void confirm(result)}
          >
            {stage.setback && <Notice tone="warning" {...failedImportNotice(stage.setback)} />}
          </PreviewPane>
        </div>
      )}
      {stage.step === 'importing' && (
        <PageBody className="mx-auto w-full max-w-xl">
          <Card className="mt-[10vh] flex flex-col gap-3">
            <ProgressBar label={`Importing ${upload.name}`} progress={stage.progress} />
            <p className="text-muted">The import goes on if you leave this page.</p>
          </Card>
        </PageBody>
      )}
      {stage.step === 'imported' && <Imported name={upload.name} result={stage.result} />}
    </>
  )
}
