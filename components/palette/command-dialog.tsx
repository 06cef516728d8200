import { Command as Menu } from 'cmdk'
import { FileText, Search, X } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { Dialog } from 'radix-ui'
import { useRef, useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useDebounced } from '@/components/list/filters'
import { buttonStyle } from '@/components/ui/button-style'
import { matching } from '@/components/ui/matching'
import { findOpeners } from '@/components/ui/opener'
import { LIMITS } from '@/lib/platform/limits'
import { useCommands, type Command, type CommandSources } from './use-commands'

const TITLE = 'Go to or find'
const DOCUMENTS_SHOWN = 8
/** The most commands under one heading, since a workspace may have thousands of sets. Typing reaches the rest. */
const COMMANDS_SHOWN = 20

export function CommandDialog({ sources, onClose }: { sources: CommandSources; onClose: () => void }): ReactNode {
  const router = useRouter()
  const [[opener]] = useState(findOpeners)
  const chosen = useRef<Command>(null)
  const [search, setSearch] = useState('')
  const found = useFoundDocuments(search.trim())
  const groups = Object.entries(useCommands(sources))
    .map(([heading, commands]) => ({ heading, commands: matching(commands, search).slice(0, COMMANDS_SHOWN) }))
    .concat({ heading: 'Documents', commands: found.commands })
    .filter(({ commands }) => commands.length > 0)

  /** A command runs once the focus is back, so that a dialog which it opens knows where to return it. */
  function finish(): void {
    opener?.focus()
    const run = chosen.current?.run
    if (typeof run === 'string') router.push(run)
    else run?.()
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 flex animate-appear items-start justify-center bg-scrim p-2 sm:pt-[14vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onCloseAutoFocus={finish}
            className="relative overlay flex max-h-full w-full max-w-xl flex-col rounded-xl"
          >
            <Dialog.Title className="sr-only">{TITLE}</Dialog.Title>
            <Menu label={TITLE} shouldFilter={false} vimBindings={false} loop className="flex min-h-0 flex-col">
              <Menu.Input
                value={search}
                onValueChange={setSearch}
                maxLength={LIMITS.searchLength}
                dir="auto"
                placeholder="Type a screen, a command or a title"
                className="h-12 w-full shrink-0 border-b pr-12 pl-4 text-base outline-none placeholder:text-faint"
              />
              <Menu.List hidden={groups.length === 0} className="max-h-96 scroll-py-8 overflow-y-auto p-1.5">
                {groups.map(({ heading, commands }) => (
                  <Menu.Group
                    key={heading}
                    value={heading}
                    heading={<span className="block px-2.5 pt-2 pb-1 text-xs font-medium text-faint">{heading}</span>}
                  >
                    {commands.map((command, index) => (
                      <Item
                        key={index}
                        value={`${heading} ${index} ${command.label}`}
                        command={command}
                        onSelect={() => {
                          chosen.current = command
                          onClose()
                        }}
                      />
                    ))}
                  </Menu.Group>
                ))}
              </Menu.List>
              <p role="status" className="px-4 py-3 text-faint empty:py-0">
                {found.notice ?? (groups.length === 0 && 'Nothing matches.')}
              </p>
            </Menu>
            <Dialog.Close
              aria-label="Close"
              className={buttonStyle({ variant: 'ghost', size: 'icon', className: 'absolute top-2 right-2' })}
            >
              <X />
            </Dialog.Close>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

function Item({ command, ...rest }: { command: Command; value: string; onSelect: () => void }): ReactNode {
  const { icon: Icon, label, detail } = command
  return (
    <Menu.Item
      {...rest}
      className="flex h-10 cursor-pointer items-center gap-2.5 rounded-md px-2.5 data-[selected=true]:bg-pressed md:h-9"
    >
      <Icon className="size-4 shrink-0 text-faint" />
      <bdi className="truncate">{label}</bdi>
      <bdi className="ml-auto max-w-1/3 shrink-0 truncate text-xs text-muted">{detail}</bdi>
    </Menu.Item>
  )
}

/** Searches documents. Results for an earlier text are withheld, because a quick Enter would open one by mistake. */
function useFoundDocuments(text: string): { commands: Command[]; notice?: string } {
  const { workspace, collections } = useDesk()
  const q = useDebounced(text)
  const options = { enabled: q !== '', refetchInterval: false, placeholderData: undefined } as const
  const { data, error } = useDeskQuery('listDocuments', { q, limit: DOCUMENTS_SHOWN }, options)
  if (!text) return { commands: [] }
  if (error && q === text) return { commands: [], notice: `Documents could not be searched. ${error.message}` }
  if (!data || q !== text) return { commands: [], notice: 'Searching documents…' }

  const list = `/w/${workspace.slug}/documents`
  const commands: Command[] = data.items.map(({ id, title, collection }) => ({
    label: title,
    detail: collections.find(({ path }) => path === collection)?.name,
    icon: FileText,
    run: `${list}/${id}`,
  }))
  if (data.total > commands.length) {
    const label = `Show all ${data.total.toLocaleString('en')} matches`
    commands.push({ label, icon: Search, run: `${list}?${new URLSearchParams({ q })}` })
  }
  return { commands }
}
