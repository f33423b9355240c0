/** Applies a change to settings in which an absent key means "detect". `undefined` takes a key out. */
export const override = <Settings extends object>(settings: Settings, change: Partial<Settings>): Settings =>
  Object.fromEntries(Object.entries({ ...settings, ...change }).filter(([, value]) => value !== undefined)) as Settings;
