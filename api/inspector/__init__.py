"""The pages where a person sees, corrects and forgets what is remembered about them."""
