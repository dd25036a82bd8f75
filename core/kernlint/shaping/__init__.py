"""What HarfBuzz shows for some text."""
