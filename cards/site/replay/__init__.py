"""Games that are nothing but a link: watching, replaying and reviewing them."""
