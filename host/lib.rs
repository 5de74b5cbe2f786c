mod capability;
mod wit;
