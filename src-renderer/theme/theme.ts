import { createTheme, type CSSVariablesResolver } from '@mantine/core';
import { fontFamily } from '@shared/charts/frame';
import { palettes, type Palette } from '@shared/charts/palette';

const small = { defaultProps: { size: 'xs' } };
const field = { defaultProps: { size: 'xs', spellCheck: false, withAsterisk: false } };

/** Mantine gives the focus back after a delay, which would take it from a dialog that the chosen item opened. */
function focusMenuButton(): void {
  const buttonId = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  if (buttonId) document.getElementById(buttonId)?.focus();
}

export const theme = createTheme({
  fontFamily,
  fontSizes: { xs: '13px', sm: '13px', md: '13px', lg: '15px', xl: '18px' },
  primaryColor: 'cobalt',
  primaryShade: 6,
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  colors: {
    // prettier-ignore
    cobalt: ['#edf2fd', '#d9e3fa', '#b3c7f5', '#8aacf8', '#6f96f0', '#4a77e0', '#2f5fd0', '#2750b4', '#204294', '#1a3575'],
    // prettier-ignore
    dark: ['#e2e5ec', '#bcc2cf', '#99a1b2', '#626a7b', '#3b414e', '#2f3440', '#232730', '#1b1e25', '#15171c', '#111317'],
  },
  components: {
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    Autocomplete: field,
    Button: {
      defaultProps: { size: 'xs', variant: 'default' },
      styles: { root: { fontWeight: 500 }, section: { marginInlineEnd: 6 } },
    },
    Checkbox: small,
    InputWrapper: { ...small, styles: { label: { fontWeight: 500 } } },
    Menu: {
      defaultProps: {
        position: 'bottom-end',
        shadow: 'md',
        withInitialFocusPlaceholder: false,
        transitionProps: { duration: 0 },
        returnFocus: false,
        onClose: focusMenuButton,
      },
    },
    Modal: {
      defaultProps: { centered: true, closeButtonProps: { 'aria-label': 'Close' }, padding: 20 },
      styles: { title: { fontSize: 15, fontWeight: 600, overflowWrap: 'anywhere' } },
    },
    MultiSelect: field,
    NativeSelect: field,
    Notification: { styles: { description: { color: 'var(--text)', overflowWrap: 'anywhere' } } },
    NumberInput: small,
    Popover: { defaultProps: { shadow: 'md' } },
    SegmentedControl: small,
    Switch: small,
    TagsInput: field,
    Textarea: field,
    TextInput: field,
    Tooltip: {
      defaultProps: { openDelay: 250, multiline: true, maw: 320, events: { hover: true, focus: true, touch: false } },
    },
  },
});

const variablesOf = (palette: Palette) => ({
  ...Object.fromEntries(
    Object.entries(palette).map(([name, color]) => [`--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`, color]),
  ),
  '--menu-item-hover': palette.hover,
  '--mantine-color-text': palette.text,
  '--mantine-color-dimmed': palette.muted,
  '--mantine-color-disabled': palette.line,
  '--mantine-color-placeholder': palette.muted,
  '--mantine-color-error': palette.mismatched,
});

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: variablesOf(palettes.light),
  dark: variablesOf(palettes.dark),
});
