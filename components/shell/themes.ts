import { Monitor, Moon, Sun } from 'lucide-react'
import { rememberPreference, themeSchema, type Theme } from './preferences'

export const THEMES = [
  { value: 'system', label: 'System', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
] as const

export function currentTheme(): Theme {
  return themeSchema.parse(document.documentElement.dataset.theme)
}

export function applyTheme(theme: Theme): void {
  document.documentElement.setAttribute('data-theme', theme)
  rememberPreference('theme', theme)
}
