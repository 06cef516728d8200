import { Command } from 'cmdk'
import { Check, ChevronsUpDown } from 'lucide-react'
import { Popover } from 'radix-ui'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { cn } from './cn'
import { CONTROL_STYLE } from './input'
import { matching, type Searchable } from './matching'

export interface ComboboxOption extends Searchable {
  value: string
}

interface ComboboxProps extends Omit<ComponentProps<'button'>, 'value' | 'onChange'> {
  value: string
  /**
   * The options. A function is called when the list opens, so it may be slow, and the search narrows its result. An
   * array is shown as it is.
   */
  options: ComboboxOption[] | (() => ComboboxOption[])
  /** Reports the search to a caller that narrows the options itself. Opening and closing report an empty search. */
  onSearch?: (search: string) => void
  searchLabel: string
  onChange: (value: string) => void
}

/** A select with a search box, for long lists. Its children are what the closed control shows. */
export function Combobox({
  value,
  options,
  searchLabel,
  onSearch,
  onChange,
  className,
  children,
  ...rest
}: ComboboxProps): ReactNode {
  const [shown, setShown] = useState<ComboboxOption[] | null>(null)
  const [search, setSearch] = useState('')
  const matches = shown && (Array.isArray(options) ? options : matching(shown, search))

  function toggle(open: boolean): void {
    setShown(open ? (Array.isArray(options) ? options : options()) : null)
    searchFor('')
  }

  function searchFor(text: string): void {
    setSearch(text)
    onSearch?.(text)
  }

  const trigger = (
    <button
      type="button"
      role="combobox"
      {...rest}
      className={cn(CONTROL_STYLE, 'flex cursor-pointer items-center gap-2 text-left', className)}
    >
      <span className="grow truncate">{children}</span>
      <ChevronsUpDown className="size-3.5 shrink-0 text-faint" />
    </button>
  )
  return (
    // Modal, because a dialog behind it would otherwise stop its list from scrolling.
    <Popover.Root modal open={shown !== null} onOpenChange={toggle}>
      <Popover.Trigger asChild>{trigger}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={searchLabel}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className="overlay flex max-h-(--radix-popper-available-height) w-(--radix-popper-anchor-width) max-w-[calc(100vw-1rem)] min-w-80 overflow-y-auto p-0"
        >
          <Command label={searchLabel} shouldFilter={false} className="flex min-w-0 grow flex-col">
            <Command.Input
              value={search}
              onValueChange={searchFor}
              placeholder={searchLabel}
              className="h-9 w-full shrink-0 border-b px-3 outline-none placeholder:text-faint"
            />
            <Command.List className="max-h-64 scroll-py-1 overflow-y-auto p-1">
              <Command.Empty className="px-2 py-4 text-center text-faint">Nothing matches.</Command.Empty>
              {matches?.map((option) => (
                <Command.Item
                  key={option.value}
                  value={option.value}
                  onSelect={() => {
                    onChange(option.value)
                    toggle(false)
                  }}
                  className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 data-[selected=true]:bg-pressed"
                >
                  <Check className={cn('size-3.5 shrink-0', option.value !== value && 'invisible')} />
                  <span className="grow truncate">{option.label}</span>
                  <span className="max-w-1/2 shrink-0 truncate text-xs text-faint">{option.detail}</span>
                </Command.Item>
              ))}
            </Command.List>
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
