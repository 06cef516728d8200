import { Sprout } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import type { Preloaded } from '@/lib/api/desk'
import { plural } from '@/lib/platform/words'

/** Shown for as long as there are samples, so that nobody forgets that they are public. */
export function SamplesNotice({ first }: { first?: Preloaded<'getSamples'> }): ReactNode {
  const { slug } = useDesk().workspace
  const router = useRouter()
  const [asking, setAsking] = useState(false)
  const { data: samples } = useDeskQuery(
    'getSamples',
    {},
    { first, refetchInterval: ({ state }) => (state.data ? 5_000 : false) },
  )
  function leave(): void {
    setAsking(false)
    // The list may be narrowed to a collection that has just gone, and the sidebar comes with the layout.
    router.replace(`/w/${slug}/documents`)
    router.refresh()
  }
  if (!samples) return null

  const { documents, live, armed, edited, problem } = samples
  return (
    <>
      <Notice
        tone={problem ? 'warning' : 'neutral'}
        icon={Sprout}
        className="mx-4 mt-3 py-2 md:mx-6"
        actions={<Button onClick={() => setAsking(true)}>Remove samples</Button>}
      >
        This workspace has {plural(documents, 'sample document')}: {live} public on{' '}
        <a href={`/site/${slug}`} className="link">
          your site
        </a>
        , and {armed} scheduled to follow.
        {problem && ` Some could not be taken further. ${problem}`}
      </Notice>
      {asking && (
        <ActionDialog
          destructive
          title="Remove the sample content?"
          description={`This deletes ${plural(documents, 'sample document')}, the sample plans and the sample release for good, takes them off the site now and cancels their schedules. Your own documents stay, with the collections, images and locales that they use.`}
          confirmLabel="Remove samples"
          action="removeSamples"
          input={{}}
          success="Removed the sample content"
          onSuccess={leave}
          onClose={() => setAsking(false)}
        >
          {edited.length > 0 && (
            <Notice tone="warning" title="Changes to these samples go too">
              <ul>
                {edited.map((title, index) => (
                  <li key={index} dir="auto">
                    {title}
                  </li>
                ))}
              </ul>
            </Notice>
          )}
        </ActionDialog>
      )}
    </>
  )
}
